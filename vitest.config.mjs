import { defineConfig } from 'vitest/config';

/** Unit tests share a process and its loaded modules, apart from these, which replace a module or a global. */
const ISOLATED = [
  'tests/unit/archive/collected-changes.test.js',
  'tests/unit/chats/watch.test.js',
  'tests/unit/config/sample.test.js',
  'tests/unit/core/cache.test.js',
  'tests/unit/files/limits.test.js',
  'tests/unit/search/*.test.js',
];

/** These start many processes, and are left to `npm run test:slow`. */
const SLOW = [
  'tests/commands/{assistant,collect,committed-files,deploy,joined,owner,package,rebuild,single-file,suggest-with}.test.js',
];

export default defineConfig({
  test: {
    // No test measures time, so the limits only have to catch a hang on a slow machine.
    testTimeout: 180_000,
    hookTimeout: 300_000,
    globalSetup: './tests/support/scratch.js',
    setupFiles: './tests/support/own-cache.js',
    // The default leaves one core free, which is half of a small machine.
    maxWorkers: '100%',
    unstubEnvs: true,
    projects: [
      {
        extends: true,
        test: { name: 'unit', include: ['tests/{unit,docs}/**/*.test.js'], exclude: ISOLATED, isolate: false },
      },
      { extends: true, test: { name: 'unit-isolated', include: ISOLATED } },
      {
        extends: true,
        test: { name: 'commands', include: ['tests/commands/**/*.test.js'], exclude: SLOW, isolate: false },
      },
      { extends: true, test: { name: 'slow', include: SLOW, isolate: false } },
    ],
  },
});
