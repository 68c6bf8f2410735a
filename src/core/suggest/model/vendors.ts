// How each assistant is run: without interaction, with its tools off, in an empty folder, and saving no chat.
// docs/reference/suggest.md gives the source of each flag.
import { rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';

export interface Vendor {
  command: string;
  /** Written to the folder above the empty one. */
  files?: Record<string, string>;
  /** @param folder The name of the empty folder. */
  forget?(folder: string): void;
}

const CODEX_FEATURES =
  'shell_tool unified_exec apps plugins hooks view_image image_generation multi_agent browser_use computer_use';

export const VENDORS = new Map<string, Vendor>([
  [
    'claude',
    {
      command:
        'claude --print --tools "" --strict-mcp-config --disable-slash-commands --no-session-persistence --settings ../settings.json',
      files: { 'settings.json': '{ "disableAllHooks": true }' },
    },
  ],
  [
    'codex',
    {
      command: [
        'codex exec --ephemeral --skip-git-repo-check --ignore-user-config --sandbox read-only --color never',
        ...CODEX_FEATURES.split(' ').map((feature) => `-c features.${feature}=false`),
        '-c web_search=disabled -',
      ].join(' '),
    },
  ],
  [
    'gemini',
    {
      command:
        'gemini --policy ../no-tools.toml --extensions none --allowed-mcp-server-names none --skip-trust --prompt "Answer in JSON, as asked above."',
      files: { 'no-tools.toml': '[[rule]]\ntoolName = "*"\ndecision = "deny"\npriority = 999\n' },
      forget: forgetGeminiChats,
    },
  ],
]);

/** It has no flag against saving, and files a chat under its folder's name, which is ours alone. */
function forgetGeminiChats(folder: string): void {
  for (const kind of ['tmp', 'history']) {
    rmSync(join(process.env.GEMINI_CLI_HOME || homedir(), '.gemini', kind, folder), { recursive: true, force: true });
  }
}
