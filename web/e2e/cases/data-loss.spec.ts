// Saves, undos and drafts that could lose stored data or user input.
import { createIgnoredInstance, createIgnoredInstanceWithAddons } from '../support/ignored-objects';
import { runShell } from '../support/shell';
import { buildBehaviorMetadata, buildOrbitSpec, buildSiphonSpec, completeSpec } from '../support/specs';
import { expect, test } from '../support/test';

const password = 'made-up-Xk2';
const specWithPassword = { chart: { values: { redis: { auth: { password } } } } };
const removalTitle = 'Saving removes 1 masked password permanently';

test.beforeEach(({ allowRequestErrors }) => allowRequestErrors(409));

test('W35 pasted values that remove a masked password show a warning and require confirmation', async ({
  ui,
  page,
  namespace,
}) => {
  const settings = Object.fromEntries(Array.from({ length: 40 }, (_, index) => [`a${index}`, index]));
  await createIgnoredInstance(namespace, { chart: { values: { global: settings, ...specWithPassword.chart.values } } });
  await ui.openInstance('gitlab', '/edit?view=yaml');
  await ui.replaceEditorText('global:\n  time_zone: UTC\n');
  await ui.openReview();
  await expect(page.locator('.notice').first()).toContainText(new RegExp(`${removalTitle}.*redis.auth.password`));
  await expect(page.locator('.bar-status')).toContainText('Confirm the removal');
  await expect(ui.getByText('Dry run passed')).toBeHidden();
  await expect(ui.saveButton).toBeDisabled();
  await page.getByLabel('Remove 1 masked password').check();
  await ui.save();
  expect(await namespace.getSpec('gitlab', 'gitlab')).not.toHaveProperty('chart.values.redis');
});

test('W35 removing an add-on with a masked password requires confirmation, and an unrelated edit does not', async ({
  ui,
  page,
  namespace,
}) => {
  await createIgnoredInstanceWithAddons(namespace);
  await namespace.patchObject('orbit', 'gitlab-orbit', { spec: specWithPassword });
  await namespace.patchObject('gitlab', 'gitlab', { spec: specWithPassword });
  await ui.openInstance('gitlab', '/edit');
  await ui.fillFields({ '/gitlab/domain': 'example.org' });
  await ui.openReview();
  await expect(ui.saveButton).toBeEnabled();
  await ui.clickButton('Back to editing');
  await ui.getSectionButton('Orbit').click();
  await page.getByRole('switch', { name: 'Run Orbit' }).click();
  await ui.openReview();
  await expect(page.locator('.notice').first()).toContainText(new RegExp(`${removalTitle}Orbit`));
  await expect(ui.saveButton).toBeDisabled();
});

test('W35 an undo that removes a masked password shows a warning, and cannot be saved without a preview', async ({
  ui,
  page,
  namespace,
  allowRequestErrors,
}) => {
  allowRequestErrors(500);
  await createIgnoredInstance(namespace);
  await ui.openInstance('gitlab');
  await expect(ui.getCard('Health')).toBeVisible();
  await namespace.patchObject('gitlab', 'gitlab', { spec: specWithPassword });
  await page.route('**/preview', (route) => route.fulfill({ status: 500 }));
  await ui.clickButton('Undo…');
  await expect(ui.getCard('Checks')).toContainText('500');
  await expect(ui.saveButton).toBeDisabled();

  await page.unroute('**/preview');
  await page.getByRole('heading', { level: 1 }).click();
  await expect(page.locator('.notice').first()).toContainText(removalTitle);
  await page.getByLabel('Remove 1 masked password').check();
  await ui.save();
  expect(await namespace.getSpec('gitlab', 'gitlab')).toEqual(completeSpec);
});

for (const restoreMethod of ['an undo', 'a draft opened before the deletion']) {
  test(`W34 ${restoreMethod} restores a deleted add-on’s name, labels and annotations`, async ({
    ui,
    page,
    namespace,
  }) => {
    const annotations = { ...buildBehaviorMetadata('ignore').annotations, 'example.com/owner': 'data team' };
    const metadata = { labels: { tier: 'prod' }, annotations: { ...annotations, dsn: `nats://a:${password}@nats` } };
    await createIgnoredInstance(namespace, { orbitRef: { name: 'gitlab-orbit' } });
    await namespace.createObject('siphon', 'cdc', buildSiphonSpec('gitlab'), metadata);
    const orbit = { ...buildOrbitSpec('gitlab'), siphonRef: { name: 'cdc' } };
    await namespace.createObject('orbit', 'gitlab-orbit', orbit, buildBehaviorMetadata('ignore'));
    if (restoreMethod === 'an undo') {
      // The list shows the Siphon only once the stream, which reports its deletion, has listed it.
      await ui.openPath('/');
      await expect(page.locator('tbody')).toContainText('Siphon');
      await ui.clickButton('gitlab');
      await expect(ui.getByText('cdc')).toBeVisible();
      await namespace.forceDelete('siphon', 'cdc');
      await ui.clickButton('Undo…');
      await expect(ui.getByText(/annotations.dsn held a masked password/)).toBeVisible();
    } else {
      await ui.openInstance('gitlab', '/edit?section=siphon');
      await ui.fillFields({ '/siphon/queue/url': 'nats://other:4222' });
      await namespace.forceDelete('siphon', 'cdc');
      await ui.openReview();
      await page.getByRole('radio', { name: /^Your draft/ }).check();
    }
    await ui.save();
    expect(await namespace.listNames('siphon')).toEqual(['cdc']);
    expect((await namespace.getObject('siphon', 'cdc')).metadata).toEqual(
      expect.objectContaining({ labels: metadata.labels, annotations }),
    );
  });
}

for (const [changedField, patch] of Object.entries({
  spec: { spec: { graph: { database: 'edited' } } },
  labels: { metadata: { labels: { tier: 'edited' } } },
})) {
  test(`W36 deleting an add-on whose ${changedField} changed during the review requires confirmation`, async ({
    ui,
    page,
    namespace,
  }) => {
    await createIgnoredInstanceWithAddons(namespace);
    await ui.openInstance('gitlab', '/edit?section=orbit');
    await page.getByRole('switch', { name: 'Run Orbit' }).click();
    await ui.openReview();
    await expect(ui.saveButton).toBeEnabled();
    await namespace.patchObject('orbit', 'gitlab-orbit', patch);
    await ui.saveButton.click();
    await expect(page.getByRole('radio', { name: /^In the cluster.*edited/ })).toBeVisible();
    await expect(ui.saveButton).toBeDisabled();
    expect(await namespace.listNames('orbit')).toEqual(['gitlab-orbit']);
    await page.getByRole('radio', { name: 'Your draft Removed' }).check();
    await ui.save();
    expect(await namespace.listNames('orbit')).toEqual([]);
  });
}

test('W36 an add-on whose masked password changed during the review is not deleted', async ({
  ui,
  page,
  namespace,
}) => {
  await createIgnoredInstanceWithAddons(namespace);
  await namespace.patchObject('orbit', 'gitlab-orbit', { spec: specWithPassword });
  await ui.openInstance('gitlab', '/edit?section=orbit');
  await page.getByRole('switch', { name: 'Run Orbit' }).click();
  await ui.openReview();
  await page.getByLabel('Remove 1 masked password').check();
  await namespace.patchObject('orbit', 'gitlab-orbit', {
    spec: { chart: { values: { redis: { auth: { password: 'rotated-Xk3' } } } } },
  });
  await ui.saveButton.click();
  await expect(ui.getByText('Another change was saved first')).toBeVisible();
  expect(await namespace.listNames('orbit')).toEqual(['gitlab-orbit']);
});

test('W37 a full sessionStorage shows a warning and loses no draft', async ({ ui, page, namespace }) => {
  await createIgnoredInstance(namespace);
  await ui.openInstance('gitlab', '/edit');
  await ui.fillFields({ '/gitlab/domain': 'a.example' });
  await expect.poll(() => page.evaluate(() => JSON.stringify(sessionStorage))).toContain('a.example');
  await page.evaluate(() => {
    for (let size = 2 ** 23, filler = ''; size >= 1; size /= 2) {
      try {
        sessionStorage.setItem('filler', filler + 'x'.repeat(size));
        filler += 'x'.repeat(size);
      } catch {
        // The storage quota is exceeded: retry with half the size.
      }
    }
  });
  await ui.fillFields({ '/gitlab/domain': 'much-longer.example' });
  await expect(page.locator('.bar-status')).toHaveText('A reload would lose your latest edits.');

  await ui.getButton('gitlab', page.getByRole('navigation', { name: 'Breadcrumb' })).click();
  await expect(ui.getByText('The browser’s storage is full')).toBeVisible();
  await ui.clickButton('Continue editing');
  await expect(ui.getInput('/gitlab/domain')).toHaveValue('much-longer.example');
  await page.reload();
  await expect(ui.getInput('/gitlab/domain')).toHaveValue('a.example');
});

test('W39 the review’s commands apply the draft’s removals and preserve a masked password', async ({
  ui,
  page,
  bridge,
  namespace,
}) => {
  await createIgnoredInstanceWithAddons(namespace);
  await namespace.patchObject('gitlab', 'gitlab', {
    metadata: { labels: { old: 'x', kept: 'y' } },
    spec: { chart: { values: { global: { time_zone: 'UTC' }, ...specWithPassword.chart.values } } },
  });
  await ui.openInstance('gitlab', '/edit');
  await ui.clickButton('Remove old');
  await page.getByRole('radio', { name: /^Latest release/ }).check();
  await ui.getSectionButton('Chart values').click();
  await ui.replaceEditorText('redis: {auth: {password: <hidden-by-bridge>}}');
  await ui.getSectionButton('Siphon').click();
  await page.getByRole('switch', { name: 'Run Siphon' }).click();
  await ui.openReview();
  await ui.clickButton('Show the manifest');
  await expect(page.getByRole('group', { name: 'gitlab.yaml' })).not.toContainText('kubectl apply');
  await ui.clickButton('Show the commands');
  await runShell(bridge, await page.getByRole('group', { name: 'gitlab.sh' }).innerText());

  const { metadata, spec } = await namespace.getObject('gitlab', 'gitlab');
  expect(metadata).toEqual(expect.objectContaining({ labels: { kept: 'y' } }));
  expect(spec).toEqual({ ...completeSpec, version: { type: 'Latest' }, ...specWithPassword });
  await expect
    .poll(async () => [await namespace.listNames('siphon'), await namespace.listNames('orbit')])
    .toEqual([[], []]);
});
