import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    // No test measures time, so the limits only have to catch a hang on a slow machine.
    testTimeout: 180_000,
    hookTimeout: 300_000,
    globalSetup: './tests/support/scratch.js',
    projects: [
      { extends: true, test: { name: 'unit', include: ['tests/unit/**/*.test.js'] } },
      { extends: true, test: { name: 'commands', include: ['tests/commands/**/*.test.js'] } },
    ],
  },
});
