// Saves with a lost response, merges, and navigation to and from the review screen.
import { createIgnoredInstance, createIgnoredInstanceWithAddons } from '../support/ignored-objects';
import { buildBehaviorMetadata, buildSiphonSpec, completeSpec } from '../support/specs';
import { expect, test } from '../support/test';
import { dropResponse, interceptNextWrite } from '../support/write-interception';

test.beforeEach(({ allowRequestErrors }) => allowRequestErrors('net::', 409));

test('W16 an edit whose response is lost is detected as saved', async ({ ui, page, namespace }) => {
  await createIgnoredInstance(namespace);
  await ui.openInstance('gitlab', '/edit');
  await ui.fillFields({ '/gitlab/domain': 'example.org' });
  await ui.openReview();
  await interceptNextWrite(page, dropResponse);
  await ui.saveButton.click();
  await expect(ui.getByText('The save got no response')).toBeVisible();
  await expect(page.locator('.toast')).toHaveText('Instance saved.');
  expect(await namespace.getObject('gitlab', 'gitlab')).toMatchObject({ metadata: { generation: 2 } });
});

test('W16 a save that never reached the server is not retried automatically', async ({ ui, page, namespace }) => {
  await createIgnoredInstance(namespace);
  await ui.openInstance('gitlab', '/edit');
  await ui.fillFields({ '/gitlab/domain': 'example.org' });
  await ui.openReview();
  await interceptNextWrite(page, (route) => route.abort());
  await ui.saveButton.click();
  await expect(ui.getByText('What is still to change below is not in the cluster now')).toBeVisible();
  expect(await namespace.getSpec('gitlab', 'gitlab')).toEqual(completeSpec);
  await ui.save();
  expect(await namespace.getSpec('gitlab', 'gitlab')).toMatchObject({ domain: 'example.org' });
});

test('W16 a partially applied create resumes with its add-ons after a reload', async ({ ui, page, namespace }) => {
  await createIgnoredInstance(namespace, { edition: 'ce' });
  await namespace.createObject('siphon', 'gitlab-siphon', buildSiphonSpec('gitlab'), buildBehaviorMetadata('ignore'));
  await ui.openInstance('gitlab', '/duplicate');
  await ui.fillFields({ '/gitlab/name': 'copy' });
  await ui.openReview();
  await interceptNextWrite(page, async (route) => {
    await route.fetch({ postData: { ...(route.request().postDataJSON() as object), siphon: undefined } });
    await route.abort();
  });
  await ui.saveButton.click();
  await expect(ui.getByText('Bridge is not running')).toBeVisible();
  await page.reload();
  await expect(ui.getByText('Instance created.')).toBeVisible();
  await ui.reviewAndSave();
  expect(await namespace.getSpec('siphon', 'copy-siphon')).toMatchObject(buildSiphonSpec('copy'));
});

test('W16 a local change is attributed to the user despite a concurrent remote change', async ({
  ui,
  page,
  namespace,
}) => {
  await createIgnoredInstance(namespace);
  await ui.openInstance('gitlab', '/edit');
  await ui.fillFields({ '/gitlab/domain': 'example.org' });
  await ui.openReview();
  await interceptNextWrite(page, async (route) => {
    await route.fetch();
    await namespace.patchObject('gitlab', 'gitlab', { spec: { edition: 'ce' } });
    await route.abort();
  });
  await ui.saveButton.click();
  await expect(page.locator('.toast')).toHaveText('Instance saved.');
  await expect(ui.getCard('Undo a change').getByRole('listitem').first()).toContainText('You changed Domain.');
  await ui.clickButton('Undo…');
  await ui.save();
  expect(await namespace.getSpec('gitlab', 'gitlab')).toMatchObject({ domain: 'example.com', edition: 'ce' });
});

test('W15 a double click on Review does not save', async ({ ui, page, namespace }) => {
  await createIgnoredInstance(namespace);
  await ui.openInstance('gitlab', '/edit');
  await ui.fillFields({ '/gitlab/domain': 'example.org' });
  await ui.getButton('Review').hover();
  await page.mouse.down();
  await page.mouse.up();
  // The worst case: the review is ready before the second click comes.
  await expect(ui.saveButton).toBeEnabled();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await ui.clickButton('Back to editing');
  await expect(ui.getInput('/gitlab/domain')).toHaveValue('example.org');
  expect(await namespace.getSpec('gitlab', 'gitlab')).toEqual(completeSpec);
});

test('W8 Back navigates from the review to the editor, then to the instance', async ({ ui, page, namespace }) => {
  await createIgnoredInstanceWithAddons(namespace);
  await ui.openInstance('gitlab');
  await ui.clickButton('Edit');
  await ui.fillFields({ '/gitlab/domain': 'example.org' });
  for (const navigateBack of [() => page.goBack(), () => ui.clickButton('Back to editing')]) {
    await ui.openReview();
    await navigateBack();
    await expect(ui.getInput('/gitlab/domain')).toHaveValue('example.org');
  }
  await page.goBack();
  await expect(ui.getCard('Health')).toBeVisible();

  await test.step('also after a reload in the review', async () => {
    await ui.clickButton('Continue editing');
    await ui.openReview();
    await page.reload();
    await ui.openReview();
    await ui.clickButton('Back to editing');
    await expect(ui.getInput('/gitlab/domain')).toHaveValue('example.org');
  });
});

test('W8 after reconnecting, validation errors replace the connection notice', async ({ ui, bridge, namespace }) => {
  await createIgnoredInstance(namespace);
  await ui.openInstance('gitlab', '/edit');
  await expect(ui.getInput('/gitlab/domain')).toBeVisible();
  await bridge.stop();
  await ui.fillFields({ '/gitlab/domain': 'Not A Domain' });
  await ui.clickButton('Review');
  await expect(ui.getByText('That needs the connection')).toBeVisible();
  await bridge.start();
  await expect(ui.getByText('1 field to correct')).toBeVisible();
  await expect(ui.getByText('That needs the connection')).toBeHidden();
});

test('W5 removing the last label or value merges with a remote addition', async ({ ui, namespace }) => {
  await createIgnoredInstance(namespace, { chart: { values: { global: { a: 1 } } } }, { labels: { old: 'x' } });
  await ui.openInstance('gitlab', '/edit');
  await ui.clickButton('Remove old');
  await ui.getSectionButton('Chart values').click();
  await ui.replaceEditorText('global: {a: 1, b: 2}');
  await namespace.patchObject('gitlab', 'gitlab', { metadata: { labels: { new: 'y' } }, spec: { chart: null } });
  await ui.reviewAndSave();
  const { metadata, spec } = await namespace.getObject('gitlab', 'gitlab');
  expect(metadata).toEqual(expect.objectContaining({ labels: { new: 'y' } }));
  expect(spec).toEqual({ ...completeSpec, chart: { values: { global: { b: 2 } } } });
});

test('W5 different local and remote alternatives conflict and are not merged', async ({ ui, page, namespace }) => {
  await createIgnoredInstance(namespace);
  await ui.openInstance('gitlab', '/edit');
  await page.getByRole('radio', { name: /^Latest release/ }).check();
  await ui.getSectionButton('Networking').click();
  await page.getByRole('radio', { name: /^Envoy Gateway/ }).check();
  const networking = { gateway: { name: 'shared' }, certManager: { issuerRef: { name: 'ca' } } };
  const versionRef = { name: 'versions', key: 'gitlab' };
  await namespace.patchObject('gitlab', 'gitlab', { spec: { networking, version: { version: null, versionRef } } });
  await ui.openReview();
  await page
    .getByRole('radiogroup', { name: 'Networking' })
    .getByRole('radio', { name: /^Your draft/ })
    .check();
  await page
    .getByRole('radiogroup', { name: 'Version' })
    .getByRole('radio', { name: /^In the cluster/ })
    .check();
  await ui.save();
  expect(await namespace.getSpec('gitlab', 'gitlab')).toEqual({
    ...completeSpec,
    version: { type: 'Static', versionRef: { ...versionRef, kind: 'ConfigMap' } },
    networking: { envoyGatewayController: {}, certManager: networking.certManager },
  });
});
