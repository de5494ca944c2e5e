// Namespace selection, search in the list and the API reference, and the layout at mobile width.
import { execSync } from 'node:child_process';
import { Namespace } from '../support/namespace';
import { createIgnoredInstance } from '../support/ignored-objects';
import { runnableSpec } from '../support/specs';
import { expect, test } from '../support/test';
import { scenarios } from '../support/scenarios';

test('W26 Enter accepts the entered namespace in the form, and selects the only match in the header', async ({
  ui,
  page,
  cluster,
  namespace,
}) => {
  const typedName = `${namespace.name}-prod`;
  await Namespace.create(cluster, `${typedName}uction`);
  await ui.openPath('/new');
  for (const [input, value] of [
    [ui.getInput('/gitlab/namespace'), typedName],
    [page.getByRole('combobox', { name: 'Show namespace' }), `${typedName}uction`],
  ] as const) {
    await input.fill(typedName);
    await expect(page.getByRole('option', { name: `${typedName}uction` })).toBeVisible();
    await input.press('Enter');
    await expect(input).toHaveValue(value);
  }
  await expect(ui.getByText(`No instance in ${typedName}uction yet`)).toBeVisible();
});

test('W31 the search matches labels, edition and GitLab version, and persists after a deletion', async ({
  ui,
  page,
  namespace,
}) => {
  const newer = { ...runnableSpec, edition: 'ce', version: { version: '10.3.0' } };
  await namespace.createObject('gitlab', 'finance', runnableSpec, { labels: { tier: 'gold' } });
  await namespace.createObject('gitlab', 'green', newer, { labels: { tier: 'gold' } });
  await namespace.createObject('gitlab', 'lab', runnableSpec, { labels: { tier: 'golden' } });
  await ui.openPath('/?sort=-name');
  const search = page.getByRole('searchbox');
  const rowLinks = page.locator('.row-link');
  for (const [text, names] of [
    ['ce', ['green']],
    ['19.2', ['lab', 'finance']],
    ['tier=gold', ['green', 'finance']],
  ] as const) {
    await search.fill(text);
    await expect(rowLinks).toHaveText(names);
  }
  await ui.clickButton('green');
  await ui.clickButton('Delete');
  await page.getByLabel('Type “green” to confirm').fill('green');
  await ui.clickButton('Delete instance');
  await expect(search).toHaveValue('tier=gold');
  await expect(rowLinks).toHaveText(['finance']);
});

test('W27 the API reference has full-text search, and its curl examples run', async ({ ui, page, namespace }) => {
  await createIgnoredInstance(namespace);
  await ui.openPath('/docs');
  const contents = page.getByRole('navigation', { name: 'Contents' });
  for (const search of ['replace instance', 'generation']) {
    await contents.getByRole('searchbox').fill(search);
    await expect(contents.getByRole('link', { name: 'update-gitlab' })).toBeVisible();
    await expect(contents.getByRole('link', { name: 'list-namespaces' })).toBeHidden();
  }
  await contents.getByRole('searchbox').fill('zeppelin');
  await expect(contents).toContainText('Nothing matches');

  const runExample = async (id: string) => {
    const env = { ...process.env, NAMESPACE: namespace.name, NAME: 'gitlab', no_proxy: '*' };
    return execSync(await page.locator(`#${id} .command code`).innerText(), { env, encoding: 'utf8' });
  };
  expect(JSON.parse(await runExample('get-gitlab'))).toMatchObject({ name: 'gitlab', namespace: namespace.name });
  expect(await runExample('upgrade-gitlab')).toContain('has not run yet');
});

/** Returns the words that wrap across two lines. Code elements are excluded, since they may wrap anywhere. */
function findSplitWords(): string[] {
  const splitWords: string[] = [];
  const textWalker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let node = textWalker.nextNode(); node; node = textWalker.nextNode()) {
    if (node.parentElement?.closest('code, pre, ins, del, .cm-editor, .visually-hidden, .skip')) continue;
    for (const { 0: word, index } of (node.textContent ?? '').matchAll(/(?<!\S)\S{2,24}(?!\S)/g)) {
      const range = new Range();
      range.setStart(node, index);
      range.setEnd(node, index + word.length);
      if (/[-/<]/.test(word)) continue;
      const lineCount = new Set([...range.getClientRects()].map(({ top }) => top)).size;
      if (lineCount > 1) splitWords.push(word);
    }
  }
  return splitWords;
}

for (const { name, visitScreens, expectedErrors } of scenarios) {
  test(`W28 at 390 px nothing overflows and no word is split, on the ${name} screens`, async ({
    ui,
    page,
    namespace,
    bridge,
    allowRequestErrors,
  }) => {
    allowRequestErrors(...expectedErrors);
    await page.setViewportSize({ width: 390, height: 844 });
    async function onScreen(screen: string) {
      expect.soft(await page.evaluate(findSplitWords), screen).toEqual([]);
      expect.soft(await page.evaluate(() => document.documentElement.scrollWidth), `${screen}: scrollWidth`).toBe(390);
    }
    await visitScreens({ ui, namespace, bridge, onScreen });
  });
}
