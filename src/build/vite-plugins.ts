import { fileURLToPath } from 'node:url';
import { packageRoot, withForwardSlashes } from '../common/paths.js';
import { checkCustomCss } from './custom-css.js';

const CUSTOM_CSS = 'virtual:savepoint-trail/custom-css';

export function vitePlugins(customCss: string[]) {
  return [customCssModule(customCss), layoutScript(), allowOurFiles()];
}

function customCssModule(paths: string[]) {
  checkCustomCss(paths);
  const imports = paths.map(
    (path, index) => `import url${index} from ${JSON.stringify(`${withForwardSlashes(path)}?url`)};`,
  );
  const source = `${imports.join('\n')}\nexport default [${paths.map((_, index) => `url${index}`)}];`;
  return {
    name: 'savepoint-trail:custom-css',
    resolveId: { filter: { id: new RegExp(`^${CUSTOM_CSS}$`) }, handler: () => `\0${CUSTOM_CSS}` },
    load: { filter: { id: new RegExp(`^\0${CUSTOM_CSS}$`) }, handler: () => source },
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
  const layout = withForwardSlashes(fileURLToPath(new URL('../site/layout/Layout.astro', import.meta.url)));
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
