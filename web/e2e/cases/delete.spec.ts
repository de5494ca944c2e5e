// Deletions blocked by finalizers, and the content of the delete dialog.
import { apiGroup, type Namespace } from '../support/namespace';
import { createIgnoredInstance, createIgnoredInstanceWithAddons } from '../support/ignored-objects';
import { expect, test } from '../support/test';
import type { Ui } from '../support/ui';

const finalizerMetadata = { finalizers: ['example.com/slow'] };
const removeFinalizersPatch = { metadata: { finalizers: null } };
const waitingMessage = 'Waiting for the finalizers of Orbit gitlab-orbit';

const listAllObjectNames = (namespace: Namespace) =>
  Promise.all((['gitlab', 'siphon', 'orbit'] as const).map((part) => namespace.listNames(part))).then((nameLists) =>
    nameLists.flat(),
  );

async function fillDeleteDialog(ui: Ui) {
  await ui.openInstance('gitlab');
  await ui.clickButton('Delete');
  await ui.page.getByLabel('Type “gitlab” to confirm').fill('gitlab');
}

/** Removes the Orbit's finalizer, advances the clock by several poll intervals, and expects no other deletion. */
async function expectNoFurtherDeletion(ui: Ui, namespace: Namespace) {
  await namespace.patchObject('orbit', 'gitlab-orbit', removeFinalizersPatch);
  await ui.recordIdleRequests(6);
  expect(await listAllObjectNames(namespace)).toEqual(['gitlab', 'gitlab-siphon']);
}

test.beforeEach(async ({ page, allowRequestErrors }) => {
  allowRequestErrors(409);
  await page.clock.install();
});

test('W15 a deletion cannot be cancelled in flight, and “Stop waiting” aborts the remaining deletions', async ({
  ui,
  page,
  namespace,
}) => {
  await createIgnoredInstanceWithAddons(namespace, finalizerMetadata);
  await fillDeleteDialog(ui);
  let releaseRequest = () => {};
  const requestReleased = new Promise<void>((resolve) => (releaseRequest = resolve));
  await page.route('**/gitlabs/gitlab?*', (route) => requestReleased.then(() => route.continue()));
  await ui.clickButton('Delete instance');
  for (const name of ['Cancel', 'Close']) await expect(ui.getButton(name)).toBeDisabled();
  for (const key of ['Escape', 'Escape']) await page.keyboard.press(key);
  await expect(page.getByRole('dialog')).toBeVisible();
  releaseRequest();

  await expect(ui.getByText(waitingMessage)).toBeVisible();
  await expect(page.getByLabel('Remove the add-ons first')).toBeDisabled();
  await ui.clickButton('Stop waiting');
  await expect(page.getByRole('dialog')).toBeHidden();
  await expectNoFurtherDeletion(ui, namespace);
});

test('W15 a deletion continues after the finalizers are removed', async ({ ui, namespace }) => {
  await createIgnoredInstanceWithAddons(namespace, finalizerMetadata);
  await fillDeleteDialog(ui);
  await ui.clickButton('Delete instance');
  await expect(ui.getByText(waitingMessage)).toBeVisible();
  await namespace.patchObject('orbit', 'gitlab-orbit', removeFinalizersPatch);
  await expect(ui.getByText('Deleted: Instance gitlab, Siphon gitlab-siphon, Orbit gitlab-orbit.')).toBeVisible();
  expect(await listAllObjectNames(namespace)).toEqual([]);
});

for (const cancelAction of ['Stop waiting', 'Back']) {
  test(`W15 a save that waits for finalizers is aborted by ${cancelAction}`, async ({ ui, page, namespace }) => {
    await createIgnoredInstanceWithAddons(namespace, finalizerMetadata);
    await ui.openInstance('gitlab', '/edit?section=siphon');
    await page.getByRole('switch', { name: 'Run Siphon' }).click();
    await ui.openReview();
    await ui.saveButton.click();
    await expect(ui.getByText(waitingMessage)).toBeVisible();
    await (cancelAction === 'Back' ? page.goBack() : ui.clickButton(cancelAction));
    await expect(ui.getByText('Orbit being deleted.')).toBeVisible();
    await expectNoFurtherDeletion(ui, namespace);

    await expect(ui.getByText(/has changed since|Merged from|saved first/)).toBeHidden();
    if (cancelAction === 'Back') await ui.openReview();
    await ui.save();
    expect(await listAllObjectNames(namespace)).toEqual(['gitlab']);
  });
}

test('W15 an object with a pending finalizer is not reported as deleted', async ({ ui, page, namespace }) => {
  await createIgnoredInstanceWithAddons(namespace, finalizerMetadata);
  await namespace.patchObject('gitlab', 'gitlab', { metadata: finalizerMetadata });
  await ui.openInstance('gitlab', '/edit?section=orbit');
  await page.getByRole('switch', { name: 'Run Orbit' }).click();
  await ui.reviewAndSave();
  await expect(page.locator('.toast')).toHaveText('Orbit being deleted.');
  await namespace.patchObject('orbit', 'gitlab-orbit', removeFinalizersPatch);

  const pendingMessage = 'Being deleted, waiting for finalizers: Instance gitlab.';
  await fillDeleteDialog(ui);
  await ui.clickButton('Delete instance');
  await expect(page.locator('.toast')).toHaveText(`Deleted: Siphon gitlab-siphon. ${pendingMessage}`);
  // No add-on remains, so this deletes only the instance.
  await fillDeleteDialog(ui);
  await ui.clickButton('Delete instance');
  await expect(page.locator('.toast')).toHaveText(pendingMessage);
  await namespace.patchObject('gitlab', 'gitlab', removeFinalizersPatch);
});

test('W19 the delete dialog lists the namespace, the retained resources and inline passwords', async ({
  ui,
  page,
  cluster,
  namespace,
}) => {
  await createIgnoredInstance(namespace, { chart: { values: { redis: { auth: { password: 'stored' } } } } });
  const path = `/api/v1/namespaces/${namespace.name}`;
  const labels = { release: 'gitlab', 'app.kubernetes.io/instance': 'gitlab' };
  await cluster.sendRequest('POST', `${path}/secrets`, { metadata: { name: 'gitlab-rails-secret', labels } });
  await cluster.sendRequest('POST', `${path}/persistentvolumeclaims`, {
    metadata: { name: 'repo-data-gitlab-gitaly-0', labels },
    spec: { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } },
  });
  await fillDeleteDialog(ui);
  for (const text of [
    `In the namespace ${namespace.name}`,
    'Inline passwords are deleted permanently',
    'The claims hold the Git repositories',
    '1 volume claim: repo-data-gitlab-gitaly-0',
    '1 generated Secret: gitlab-rails-secret',
  ]) {
    await expect(page.getByRole('dialog')).toContainText(text);
  }
});

test('W10 the delete dialog reports forbidden resources, and deletes only the instance', async ({
  ui,
  page,
  bridge,
  namespace,
  allowRequestErrors,
}) => {
  allowRequestErrors(403);
  await createIgnoredInstanceWithAddons(namespace);
  await namespace.grantRole('user', [{ apiGroups: [apiGroup], resources: ['gitlabcores', 'siphons'], verbs: ['*'] }]);
  await bridge.start({ token: await namespace.createUserToken('user') });
  await fillDeleteDialog(ui);
  await expect(page.getByRole('status').filter({ hasText: 'Volume claims' })).toContainText(/not.*list/);
  await expect(page.getByLabel('Remove the add-ons first. You may not read Orbits')).toBeDisabled();
  await expect(ui.getCard('What is retained')).toContainText('Siphon gitlab-siphon');
  await ui.clickButton('Delete instance');
  await expect(page.locator('.toast')).toHaveText('Deleted: Instance gitlab.');
  expect(await listAllObjectNames(namespace)).toEqual(['gitlab-siphon', 'gitlab-orbit']);
});
