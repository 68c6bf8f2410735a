import { defineConfig } from '@playwright/test';
import { launchOptions } from './tests/support/chromium.js';

export default defineConfig({
  testDir: 'tests/browser',
  globalSetup: './tests/browser/setup.js',
  // No test measures time, so the limits only have to catch a hang on a slow machine.
  timeout: 180_000,
  expect: { timeout: 20_000 },
  workers: 2,
  forbidOnly: true,
  reporter: 'list',
  use: { launchOptions: launchOptions(), permissions: ['clipboard-read', 'clipboard-write'] },
});
