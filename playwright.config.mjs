import { defineConfig } from '@playwright/test';
import { launchOptions } from './tests/support/chromium.js';

// Chromium takes one such list, so this one repeats the part of Playwright's that keeps input sure and requests at home.
const AS_PLAYWRIGHT_DOES = [
  'AimEnabled,AvoidCorsURLLoaderRestartOnRedirect,AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose',
  'HttpsFirstBalancedModeAutoEnable,HttpsUpgrades,LensOverlay,MediaRouter,NetworkTimeServiceQuerying',
  'OptimizationHints,PaintHolding,PreconnectToSearch',
];
// Each test's window would start processes for an address bar and a next tab that nobody sees.
const UNSEEN = ['WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess'];
/** These are left to `npm run test:slow`. */
const SLOW = '**/{reader,reader-save-points,resume,review,review-choices,search,single-file,trail-input}.spec.js';
const { executablePath, args } = launchOptions();

export default defineConfig({
  testDir: 'tests/browser',
  projects: [
    { name: 'quick', testIgnore: SLOW },
    { name: 'slow', testMatch: SLOW },
  ],
  globalSetup: './tests/browser/setup.js',
  // No test measures time, so the limits only have to catch a hang on a slow machine.
  timeout: 180_000,
  expect: { timeout: 20_000 },
  workers: 2,
  forbidOnly: true,
  reporter: 'list',
  use: {
    launchOptions: { executablePath, args: [...args, `--disable-features=${[...AS_PLAYWRIGHT_DOES, ...UNSEEN]}`] },
    permissions: ['clipboard-read', 'clipboard-write'],
  },
});
