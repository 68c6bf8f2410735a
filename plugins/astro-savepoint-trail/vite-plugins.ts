import { fileURLToPath } from 'node:url';
import { checkCustomCss } from '../../src/build/custom-css.js';
import { packageRoot, withForwardSlashes } from '../../src/common/paths.js';

const VIRTUAL = 'virtual:savepoint-trail';

export function vitePlugins(channel: string, customCss: string[]) {
  return [virtualModule(channel, customCss), layoutScript(), allowOurFiles()];
}

function virtualModule(channel: string, customCss: string[]) {
  checkCustomCss(customCss);
  const source = [
    ...customCss.map((path, index) => `import url${index} from ${JSON.stringify(`${withForwardSlashes(path)}?url`)};`),
    `export const stylesheets = [${customCss.map((_, index) => `url${index}`)}];`,
    `export const channel = ${JSON.stringify(channel)};`,
  ].join('\n');
  return {
    name: 'savepoint-trail:virtual',
    resolveId: { filter: { id: new RegExp(`^${VIRTUAL}$`) }, handler: () => `\0${VIRTUAL}` },
    load: { filter: { id: new RegExp(`^\0${VIRTUAL}$`) }, handler: () => source },
  };
}

/** The dev server refuses files outside the host's folder, which is where a linked package's fonts are. */
function allowOurFiles() {
  return {
    name: 'savepoint-trail:files',
    configResolved({ server }: { server: { fs: { allow: string[] } } }) {
      server.fs.allow.push(withForwardSlashes(packageRoot));
    },
  };
}

/** Astro cannot find the script of a component that shares no folder with its root, as ours may not. */
function layoutScript() {
  const layout = withForwardSlashes(fileURLToPath(new URL('../../src/site/layout/Layout.astro', import.meta.url)));
  return {
    name: 'savepoint-trail:script',
    enforce: 'pre' as const,
    applyToEnvironment: ({ name }: { name: string }) => name === 'client',
    load: {
      order: 'pre' as const,
      filter: { id: /Layout\.astro\?astro&type=script/ },
      handler: (id: string) => (id.startsWith(layout) ? "import './browser/main.js';" : null),
    },
  };
}
