// Plays an assistant: it starts the server and runs the hooks as the files that `init` wrote say to.
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { onTestFinished } from 'vitest';
import { CLI, succeed } from './cli.js';
import { folderWith, writeFiles } from './files.js';

const OWN = /^(?:CLAUDE|CODEX|GEMINI|COPILOT|CURSOR)_|^XDG_CONFIG_HOME$/;

/** A home folder with nothing of this machine's assistants in reach. */
export function newMachine() {
  const home = realpathSync(folderWith());
  const env = {
    ...Object.fromEntries(Object.entries(process.env).map(([name, value]) => [name, OWN.test(name) ? '' : value])),
    HOME: home,
  };

  async function connect(command, args, cwd, more = {}) {
    const client = new Client({ name: 'test', version: '1' });
    await client.connect(new StdioClientTransport({ command, args, cwd, env: { ...env, ...more } }));
    onTestFinished(() => client.close());
    return async (name, input = {}) => (await client.callTool({ name, arguments: input })).content[0].text;
  }

  function repository(name, files = {}) {
    const cwd = join(home, 'code', name);
    mkdirSync(join(cwd, 'src'), { recursive: true });
    writeFiles(cwd, files);
    const git = (...words) =>
      execFileSync('git', ['-c', 'user.name=Owner', '-c', 'user.email=owner@example.org', ...words], {
        cwd,
        encoding: 'utf8',
        stdio: 'pipe',
      });
    git('init');
    const json = (file) => JSON.parse(readFileSync(join(cwd, file), 'utf8'));
    return {
      cwd,
      git,
      json,
      logs: join(home, '.claude/projects', cwd.replace(/[^a-z\d]/gi, '-')),
      do: (...args) => succeed(args, { cwd, env }),
      /** The server of `.mcp.json`. */
      server(from = cwd, more = {}) {
        const { command, args } = json('.mcp.json').mcpServers['savepoint-trail'];
        return connect(command, args, from, more);
      },
      hook: (command, { from = cwd, input = { cwd }, more = {} } = {}) =>
        spawnSync(command, {
          shell: true,
          cwd: from,
          env: { ...env, ...more },
          input: JSON.stringify(input),
          encoding: 'utf8',
        }),
    };
  }

  return { home, env, repository, server: (args, cwd) => connect(process.execPath, [CLI, 'mcp', ...args], cwd) };
}

export function idIn(answer) {
  return /^Added (\S+)\./.exec(answer)[1];
}
