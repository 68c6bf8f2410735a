import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { CLI } from '../support/cli.js';

const SUBJECTS = 20;

/** The time to a first answer, and then for each tool the median and the slowest of calls about different savepoints. */
export async function measureMcp({ path, expected }, { folder, env }) {
  const client = new Client({ name: 'benchmark', version: '1' });
  const server = { command: process.execPath, args: [CLI, 'mcp', path, '--quiet'], cwd: folder, env };
  const started = performance.now();
  await client.connect(new StdioClientTransport(server));
  await client.callTool({ name: 'list_projects', arguments: {} });
  const seconds = (performance.now() - started) / 1000;
  const times = {};

  async function call(label, name, input) {
    const start = performance.now();
    const { content, isError } = await client.callTool({ name, arguments: input });
    times[label] = [...(times[label] ?? []), performance.now() - start];
    if (isError) throw new Error(`${name} failed: ${content[0].text}`);
    return content[0].text;
  }

  try {
    for (const { headline, project } of expected.filter((one) => one.project).slice(0, SUBJECTS)) {
      const found = await call('search_savepoints', 'search_savepoints', {
        query: headline
          .match(/\w{5,}/g)
          .slice(0, 2)
          .join(' '),
      });
      const [, id] = /^Savepoint (\S+),/m.exec(found);
      await call('get_savepoint', 'get_savepoint', { id });
      await call('get_savepoint, 20 before', 'get_savepoint', { id, before: 20 });
      await call('resume_project', 'resume_project', { project });
      await call('list_projects', 'list_projects', {});
    }
  } finally {
    await client.close();
  }
  const tools = Object.entries(times).map(([tool, all]) => {
    const sorted = all.toSorted((a, b) => a - b);
    return { tool, median: sorted[Math.floor(sorted.length / 2)], slowest: sorted.at(-1) };
  });
  return { seconds, tools };
}
