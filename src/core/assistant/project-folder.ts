// An assistant may start its server or its hooks anywhere, and there must be one memory all the same.
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, resolve } from 'node:path';
import { realPathOf } from '../../common/paths.js';
import { hasTrail, inMainWorktree } from '../../config/trail-folder.js';
import { gitFoldersOf } from '../../store/location.js';

/** The variables in which assistants name the project. */
const VARIABLES = ['CLAUDE_PROJECT_DIR', 'GEMINI_PROJECT_DIR', 'CURSOR_PROJECT_DIR', 'WORKSPACE_FOLDER_PATHS'];

export function isProjectFolder(folder: string): boolean {
  return dirname(folder) !== folder && realPathOf(folder) !== realPathOf(homedir());
}

/**
 * The folder to work in.
 * @param told What the assistant has said. A variable that it did not expand names no folder, and is passed over.
 */
export function projectFolder(told: (string | null | undefined)[] = []): string {
  const named = VARIABLES.map((name) => process.env[name]);
  const candidates = [...told, process.cwd(), ...named].flatMap((path) =>
    path && existsSync(path) ? resolve(path) : [],
  );
  const possible = candidates.filter(isProjectFolder).map(inMainWorktree);
  return possible.find(hasTrail) ?? possible.find((folder) => gitFoldersOf(folder)) ?? possible[0] ?? process.cwd();
}
