// Takes the screenshots in docs/images. With SCREENSHOTS_ALL=DIRECTORY it writes every screen there instead, in
// both themes and at three widths, for manual review.
import { join } from 'node:path';
import { repositoryRoot } from '../support/cluster';
import { test } from '../support/test';
import { scenarios } from '../support/scenarios';

const outputDirectory = process.env.SCREENSHOTS_ALL;

const publishedThemes: Record<string, 'light' | 'dark'> = {
  list: 'light',
  'instance-production': 'dark',
  'instance-support': 'light',
  'form-empty': 'light',
  'rollout-plan': 'light',
  'review-conflict': 'light',
};

for (const { name, visitScreens, expectedErrors } of scenarios) {
  test.describe(() => {
    test.use({
      namespaceName: {
        create: 'gitlab',
        'read-only': 'platform',
        'upgrade-and-edit': 'engineering',
        'rollout-and-undo': 'fleet',
        error: 'team-a',
      }[name],
    });

    test(name, async ({ ui, page, namespace, bridge, allowRequestErrors }) => {
      allowRequestErrors(...expectedErrors);
      async function takeScreenshot(path: string, colorScheme: 'light' | 'dark', width: number, isFullPage: boolean) {
        await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
        await page.setViewportSize({ width, height: 860 });
        const contentHeight = await page.evaluate(() => document.documentElement.scrollHeight);
        if (isFullPage) await page.setViewportSize({ width, height: Math.min(contentHeight, 1700) });
        await page.evaluate(() => scrollTo(0, 0));
        await page.screenshot({ path });
      }
      async function onScreen(screen: string) {
        if (!outputDirectory) {
          if (publishedThemes[screen])
            await takeScreenshot(
              join(repositoryRoot, 'docs/images', `${screen}.png`),
              publishedThemes[screen],
              1280,
              false,
            );
          return;
        }
        for (const theme of ['dark', 'light'] as const) {
          for (const width of [390, 800, 1440])
            await takeScreenshot(join(outputDirectory, `${screen}-${theme}-${width}.png`), theme, width, true);
        }
      }
      await visitScreens({ ui, namespace, bridge, onScreen });
    });
  });
}
