// Connects an assistant to a project, or takes all of that out again.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { appendBlock } from '../common/writing.js';
import { ADDED_NOTE } from '../config/trail-files.js';
import { ASSISTANTS, type AssistantName } from './assistants.js';
import { createFile, type Merge, mergeIntoFiles, type Outcome, textOf } from './files.js';
import { INSTRUCTION, INSTRUCTION_MARK, withoutInstruction } from './instruction.js';
import { findLauncher, hookCommand, installLauncher, type Launcher } from './launcher.js';
import { withHooks, withServer } from './register.js';

/** Claude Code reads AGENTS.md only where there is no CLAUDE.md, or where that opens so. */
const IMPORT_OF_AGENTS = '@AGENTS.md\n';

export function connectAssistant(
  folder: string,
  trail: string,
  name: AssistantName,
): { outcomes: Outcome[]; launcher: Launcher } {
  const { servers, instructions, opening = '', hooks } = ASSISTANTS[name];
  const launcher = findLauncher();
  const importsAgents = name === 'claude' && existsSync(join(folder, 'AGENTS.md'));
  function instruct(text: string): string {
    const start = text || (importsAgents ? IMPORT_OF_AGENTS : opening);
    const imported = importsAgents && start.includes(IMPORT_OF_AGENTS.trim()) ? textOf(folder, 'AGENTS.md') : '';
    return `${start}${imported}`.includes(INSTRUCTION_MARK) ? start : appendBlock(start, INSTRUCTION);
  }
  const outcomes = mergeIntoFiles(folder, [
    ...servers.map((place): Merge => {
      const server = {
        ...place.more,
        command: launcher.command,
        args: [...launcher.args, 'mcp', '--allow-add', ...(place.args ?? [])],
      };
      return [place.file, (text) => withServer(text, place, server)];
    }),
    [instructions, instruct],
    [
      hooks.file,
      (text) =>
        withHooks(
          text,
          hooks,
          ['start', 'end'].map((event) => hookCommand(launcher, event, name)),
        ),
    ],
  ]);
  installLauncher(launcher);
  return { outcomes: [...outcomes, createFile(trail, ADDED_NOTE, '')], launcher };
}

/** What another connected assistant shares stays. */
export function disconnectAssistant(folder: string, name: AssistantName): Outcome[] {
  const { servers, instructions, opening = '', hooks } = ASSISTANTS[name];
  const shared = connectedIn(folder).flatMap((other) =>
    other === name ? [] : ASSISTANTS[other].servers.map(({ file }) => file),
  );
  function uninstruct(text: string): string {
    const rest = withoutInstruction(text);
    return [opening.trim(), IMPORT_OF_AGENTS.trim()].includes(rest.trim()) ? '' : rest;
  }
  const merges: Merge[] = [
    ...servers
      .filter(({ file }) => !shared.includes(file))
      .map((place): Merge => [place.file, (text) => withServer(text, place, undefined)]),
    [instructions, uninstruct],
    [hooks.file, (text) => withHooks(text, hooks, undefined)],
  ];
  return mergeIntoFiles(
    folder,
    merges.filter(([file]) => existsSync(join(folder, file))),
  ).filter(({ action }) => action !== 'kept');
}

export function connectedIn(folder: string): AssistantName[] {
  const names = Object.keys(ASSISTANTS) as AssistantName[];
  return names.filter((name) => textOf(folder, ASSISTANTS[name].hooks.file).includes(`hook start --assistant ${name}`));
}
