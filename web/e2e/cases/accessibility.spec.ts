import { AxeBuilder } from '@axe-core/playwright';
import { expect, test } from '../support/test';
import { scenarios } from '../support/scenarios';

const autofillInputSelector =
  'input[type="password"], input[type="text"]:not([autocomplete="off"][data-1p-ignore][data-lpignore][data-bwignore])';

test.use({ defaultAllowedStatuses: [] });

for (const { name, visitScreens, expectedErrors } of scenarios) {
  test(`W14 no axe violation, console error or input for a password manager, on the ${name} screens`, async ({
    ui,
    page,
    namespace,
    bridge,
    allowRequestErrors,
  }) => {
    allowRequestErrors(...expectedErrors);
    const externalUrls: string[] = [];
    page.on('request', (request) => {
      if (!request.url().startsWith(bridge.url)) externalUrls.push(request.url());
    });
    await page.setViewportSize({ width: 800, height: 900 });

    async function onScreen(screen: string) {
      for (const colorScheme of ['light', 'dark'] as const) {
        await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
        await expect(page.locator('html')).toHaveAttribute('data-theme', colorScheme);
        // The themes differ only in color, so the dark theme needs only the color-contrast rule.
        const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ['violations'] });
        const { violations } = await (colorScheme === 'light' ? axe : axe.withRules('color-contrast')).analyze();
        const violationMessages = violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
        expect.soft(violationMessages, `${screen}, ${colorScheme}`).toEqual([]);
      }
      await expect(page.locator(autofillInputSelector)).toHaveCount(0);
      expect
        .soft(await page.evaluate(() => document.documentElement.scrollWidth), `${screen}: scrollWidth`)
        .toBeLessThanOrEqual(800);
    }
    await visitScreens({ ui, namespace, bridge, onScreen });
    expect(externalUrls).toEqual([]);
  });
}
