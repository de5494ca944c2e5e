import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** Returns the path of the browser executable, or undefined to use Playwright's bundled browser. */
export function findBrowser(): string | undefined {
  const directories = (process.env.PATH ?? '').split(delimiter);
  // The headless shell has no browser UI to render for each new context, which saves much CPU time.
  const names = ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome'];
  const candidates = names.flatMap((name) => directories.map((directory) => join(directory, name)));
  return process.env.BRIDGE_BROWSER ?? candidates.find((file) => existsSync(file));
}
