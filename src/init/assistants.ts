// Where each assistant keeps its servers, its instructions, its hooks and its logs.
export interface Assistant {
  /** The project's files of MCP servers, with the key that holds them and what an entry needs besides the command. */
  servers: { file: string; key: string; more?: object; args?: string[] }[];
  instructions: string;
  /** What a new file of instructions must open with. */
  opening?: string;
  hooks: {
    file: string;
    /** The names of the events at the start and at the end of a chat. */
    events: [start: string, end: string];
    entry(command: string): object;
    /** What a new file must hold besides. */
    more?: object;
    /** Puts text for the model into the form that the assistant reads. */
    answer(text: string): string;
    /** True when some of its versions have no hook at the end, so that the next start must save instead. */
    lacksEnd?: boolean;
  };
  /** The formats of its logs. */
  formats: string[];
  /** For one that files logs by project: the name of a project's folder among them. */
  logFolder?(slug: string): string;
  nextStep: string;
}

// biome-ignore lint/suspicious/noTemplateCurlyInString: the editor expands it.
const WORKSPACE = ['--folder', '${workspaceFolder}'];
const inSpecificOutput = (text: string) => ({
  hookSpecificOutput: { hookEventName: 'SessionStart', additionalContext: text },
});

const nestedHooks = (file: string): Assistant['hooks'] => ({
  file,
  events: ['SessionStart', 'SessionEnd'],
  entry: (command) => ({ hooks: [{ type: 'command', command }] }),
  answer: (text) => JSON.stringify(inSpecificOutput(text)),
});

const assistants = {
  claude: {
    servers: [{ file: '.mcp.json', key: 'mcpServers' }],
    instructions: 'CLAUDE.md',
    hooks: { ...nestedHooks('.claude/settings.json'), answer: (text) => text },
    formats: ['claude-code'],
    logFolder: (slug) => slug,
    nextStep: 'Start Claude Code in this folder, and approve the server when it asks.',
  },
  codex: {
    servers: [{ file: '.codex/config.toml', key: 'mcp_servers' }],
    instructions: 'AGENTS.md',
    hooks: nestedHooks('.codex/hooks.json'),
    formats: ['codex'],
    nextStep: 'Start Codex in this folder, and trust the project and its two hooks, or it will not use them.',
  },
  gemini: {
    servers: [{ file: '.gemini/settings.json', key: 'mcpServers' }],
    instructions: 'GEMINI.md',
    hooks: nestedHooks('.gemini/settings.json'),
    formats: ['gemini-cli'],
    nextStep: 'Start Gemini CLI in this folder, and trust the folder.',
  },
  cursor: {
    servers: [{ file: '.cursor/mcp.json', key: 'mcpServers', args: WORKSPACE }],
    instructions: '.cursor/rules/savepoint-trail.mdc',
    opening: '---\ndescription: Record and recall decisions\nalwaysApply: true\n---\n',
    hooks: {
      file: '.cursor/hooks.json',
      events: ['sessionStart', 'sessionEnd'],
      entry: (command) => ({ command }),
      more: { version: 1 },
      answer: (text) => JSON.stringify({ additional_context: text }),
    },
    formats: ['cursor'],
    logFolder: (slug) => slug.replace(/^-/, ''),
    nextStep: "Open this folder in Cursor, and turn the server on in Cursor's settings.",
  },
  copilot: {
    servers: [
      { file: '.vscode/mcp.json', key: 'servers', more: { type: 'stdio' }, args: WORKSPACE },
      { file: '.mcp.json', key: 'mcpServers' },
    ],
    instructions: '.github/copilot-instructions.md',
    hooks: {
      file: '.github/hooks/savepoint-trail.json',
      events: ['sessionStart', 'sessionEnd'],
      entry: (command) => ({ type: 'command', bash: command }),
      more: { version: 1 },
      answer: (text) => JSON.stringify({ additionalContext: text }),
      lacksEnd: true,
    },
    formats: ['copilot-cli', 'copilot-chat'],
    nextStep: "Start Copilot's CLI in this folder, or open it in VS Code and start the server from .vscode/mcp.json.",
  },
} satisfies Record<string, Assistant>;

export type AssistantName = keyof typeof assistants;
export const ASSISTANTS: Record<AssistantName, Assistant> = assistants;
