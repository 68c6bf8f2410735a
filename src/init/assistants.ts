import { existsSync, realpathSync } from 'node:fs';
import { delimiter, join, relative } from 'node:path';
import { isInside, packageRoot, withForwardSlashes } from '../common/paths.js';
import { appendBlock } from '../common/writing.js';
import { ADDED_NOTE } from '../config/trail-files.js';
import { createFile, mergeIntoFile, type Outcome } from './files.js';
import { INSTRUCTION, INSTRUCTION_MARK } from './instruction.js';
import { inJson, inToml, type Register, type Server } from './register.js';

interface Assistant {
  /** The project's file of MCP servers. */
  servers: string;
  register: Register;
  instructions: string;
  /** What a new file of instructions must open with. */
  opening?: string;
  nextStep: string;
}

export const ASSISTANTS = {
  claude: {
    servers: '.mcp.json',
    register: inJson('mcpServers'),
    instructions: 'CLAUDE.md',
    nextStep: 'Start Claude Code in this folder, and approve the server when it asks.',
  },
  codex: {
    servers: '.codex/config.toml',
    register: inToml,
    instructions: 'AGENTS.md',
    nextStep: "Start Codex in this folder and trust the project, or it will not read the project's servers.",
  },
  gemini: {
    servers: '.gemini/settings.json',
    register: inJson('mcpServers'),
    instructions: 'GEMINI.md',
    nextStep: 'Start Gemini CLI in this folder.',
  },
  cursor: {
    servers: '.cursor/mcp.json',
    register: inJson('mcpServers'),
    instructions: '.cursor/rules/savepoint-trail.mdc',
    opening: '---\ndescription: Record and recall decisions\nalwaysApply: true\n---\n',
    nextStep: "Open this folder in Cursor, and turn the server on in Cursor's settings.",
  },
  copilot: {
    servers: '.vscode/mcp.json',
    register: inJson('servers', { type: 'stdio' }),
    instructions: '.github/copilot-instructions.md',
    nextStep: 'Open this folder in VS Code, and start the server from .vscode/mcp.json.',
  },
} satisfies Record<string, Assistant>;

export type AssistantName = keyof typeof ASSISTANTS;

/** Registers the server and adds the instruction. What is there already, ours included, stays as it is. */
export function connectAssistant(folder: string, trail: string, name: AssistantName): Outcome[] {
  const { servers, register, instructions, opening = '' }: Assistant = ASSISTANTS[name];
  const instruct = (text: string) =>
    text.includes(INSTRUCTION_MARK) ? text : appendBlock(text || opening, INSTRUCTION);
  return [
    mergeIntoFile(folder, servers, (text) => register(text, serverFor(folder), servers)),
    mergeIntoFile(folder, instructions, instruct),
    createFile(trail, ADDED_NOTE, ''),
  ];
}

/** The package is on no registry, so `npx` must never be asked for it. A path is the last resort. */
function serverFor(folder: string): Server {
  const args = ['mcp', '--allow-add'];
  const main = realpathSync(join(packageRoot, 'lib/src/cli/main.js'));
  if (isInside(main, folder)) return { command: 'node', args: [withForwardSlashes(relative(folder, main)), ...args] };
  // npm puts its own folders on the PATH only while it runs a command.
  const lasting = (process.env.PATH ?? '').split(delimiter).filter((path) => !path.includes('node_modules'));
  const commands = lasting.map((path) => join(path, 'savepoint-trail')).filter(existsSync);
  const isOnPath = commands[0] !== undefined && realpathSync(commands[0]) === main;
  return isOnPath ? { command: 'savepoint-trail', args } : { command: 'node', args: [main, ...args] };
}
