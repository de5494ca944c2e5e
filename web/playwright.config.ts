import { defineConfig } from '@playwright/test';
import { findBrowser } from './e2e/support/browser';

export default defineConfig({
  // Each worker starts a control plane; some tests restart it or replace its CRDs. hack/suites.sh sets two workers.
  workers: 1,
  forbidOnly: true,
  timeout: 120_000,
  expect: { timeout: 15_000 },
  reporter: [['list'], ['json', { outputFile: '../reports/browser.json' }]],
  use: {
    viewport: { width: 1280, height: 900 },
    actionTimeout: 15_000,
    screenshot: 'only-on-failure',
    launchOptions: { executablePath: findBrowser(), args: ['--disable-gpu', '--disable-quic'] },
  },
  projects: [
    // Without a GPU, each frame of a spinner costs CPU time.
    { name: 'cases', testDir: 'e2e/cases', use: { contextOptions: { reducedMotion: 'reduce' } } },
    { name: 'screenshots', testDir: 'e2e/tools', testMatch: 'screenshots.ts' },
    { name: 'jobs', testDir: 'e2e/tools', testMatch: 'jobs.ts' },
    { name: 'measure', testDir: 'e2e/tools', testMatch: 'measure.ts' },
  ],
});
