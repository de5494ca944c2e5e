import type { Page, Route } from '@playwright/test';

/** Passes the next write request to `handler`. Dry runs and previews are not intercepted. */
export async function interceptNextWrite(page: Page, handler: (route: Route) => Promise<unknown>) {
  let handled = false;
  await page.route(/\/api\/v1\/namespaces\/.*\/(apply|gitlabs)/, (route) => {
    if (handled) return route.fallback();
    if (route.request().method() === 'GET') return route.fallback();
    if (route.request().url().includes('dryRun')) return route.fallback();
    handled = true;
    return handler(route);
  });
}

/** Forwards the request to the server, then aborts it so that the page receives no response. */
export const dropResponse = (route: Route) => route.fetch().then(() => route.abort());
