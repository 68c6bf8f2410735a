// Node takes about a millisecond to load a module, and the command has five hundred, so they are joined into a few.
import { readFileSync } from 'node:fs';
import { build } from 'vite';

const ENTRIES = ['cli/main', 'build/background-worker'];

/** These have many small modules, and no file of their own that they look for. The rest stay in node_modules. */
const BUNDLED = [
  '@exodus/bytes',
  '@secretlint/core',
  'commander',
  'entities',
  'htmlparser2',
  'picomatch',
  'remark-parse',
  'unified',
  'vfile',
  'yaml',
  'zod',
];

/** Replaces the compiled entry points. The library's modules stay as they are. */
export async function bundleCommand() {
  const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
  await build({
    configFile: false,
    publicDir: false,
    logLevel: 'error',
    ssr: { noExternal: true, external: Object.keys(dependencies).filter((name) => !BUNDLED.includes(name)) },
    build: {
      ssr: true,
      outDir: 'lib',
      emptyOutDir: false,
      license: { fileName: 'command/licenses.md' },
      rolldownOptions: {
        input: Object.fromEntries(ENTRIES.map((name) => [`src/${name}`, `lib/src/${name}.js`])),
        output: { chunkFileNames: 'command/[name]-[hash].js' },
      },
    },
  });
}
