import { toJson } from '../../src/json/text';
import type { Namespace } from '../support/namespace';
import { buildBehaviorMetadata, buildSiphonSpec, runnableSpec } from '../support/specs';
import { expect, test } from '../support/test';
import type { Ui } from '../support/ui';

async function openUpgradeDialog(ui: Ui, namespace: Namespace, metadata = {}) {
  await namespace.createObject('gitlab', 'gitlab', runnableSpec, metadata);
  await ui.openInstance('gitlab', '/upgrade');
  await ui.page.getByRole('radio', { name: '10.3.0' }).check();
  await ui.clickButton('Upgrade…');
}

test('W23 an upgrade shows its step, and a failed migration its cause and how to retry', async ({
  ui,
  page,
  namespace,
}) => {
  await openUpgradeDialog(ui, namespace, buildBehaviorMetadata('slow-migrations'));
  await expect(page.locator('.tile')).toHaveText(['10.2.1', '10.2.2', '10.3.0']);
  await ui.clickButton('Upgrade to 10.3.0');
  const progress = ui.getCard('Progress');
  await expect(progress).toContainText('Upgrading to 10.3.0');
  await expect(progress.locator('[aria-current="step"]')).toContainText('Migrate the database ahead');

  await namespace.patchObject('gitlab', 'gitlab', { metadata: buildBehaviorMetadata('fail-migrations') });
  await expect(progress).toContainText('A database migration failed. GitLab is still serving');
  await expect(progress.getByRole('group', { name: 'Likely cause' })).toContainText(
    /logs gitlab-migrations-\S+ -c migrations/,
  );
  await expect(progress).toContainText('To retry');

  await namespace.patchObject('gitlab', 'gitlab', {
    metadata: buildBehaviorMetadata(null),
    spec: { domain: 'example.org' },
  });
  await expect(progress).toContainText('Upgraded to 10.3.0');
  await page.reload();
  await expect(progress).toContainText('Upgraded to 10.3.0');
});

test('W23 the confirmation lists pinned images and a failed add-on', async ({ ui, page, namespace }) => {
  const values = { ...runnableSpec.chart.values, gitlab: { gitaly: { image: { tag: 'v19.2.0' } } } };
  await namespace.createObject('gitlab', 'gitlab', { ...runnableSpec, chart: { values } });
  await namespace.createObject('siphon', 'feed', buildSiphonSpec('gitlab'));
  await expect
    .poll(async () => toJson(await namespace.getObject('siphon', 'feed')))
    .toContain('GitLabClickHouseNotConfigured');
  await ui.openInstance('gitlab', '/upgrade');
  await page.getByRole('radio', { name: '10.3.0' }).check();
  await ui.clickButton('Upgrade…');
  await expect(page.getByRole('dialog')).toContainText('gitlab.gitaly.image.tag pins the gitaly image');
  await expect(page.getByRole('dialog')).toContainText(/The Siphon "feed" is not healthy/);
  expect(await namespace.getObject('gitlab', 'gitlab')).toMatchObject({ metadata: { generation: 1 } });
});

test('W34 an upgrade started in this tab is attributed to the user', async ({ ui, page, namespace }) => {
  await openUpgradeDialog(ui, namespace);
  await ui.clickButton('Upgrade to 10.3.0');
  await expect(ui.getCard('Progress')).toContainText('Upgraded to 10.3.0');
  await ui.getButton('gitlab', page.getByRole('navigation', { name: 'Breadcrumb' })).click();
  await expect(ui.getCard('Undo a change')).toContainText(/You changed Version.*leaves the version as it is/);
  await namespace.patchObject('gitlab', 'gitlab', { spec: { version: { version: '10.3.1' } } });
  await expect(ui.getCard('Undo a change')).toContainText('Someone changed Version');
});

test('W23 a failed background migration check is not reported as an upgrade', async ({ ui, namespace }) => {
  await openUpgradeDialog(ui, namespace, buildBehaviorMetadata('fail-batched-migrations'));
  await ui.clickButton('Upgrade to 10.3.0');
  await expect(ui.getCard('Progress')).toContainText('The check of background migrations failed');
  await expect(ui.getCard('Progress').locator('[aria-current="step"]')).toContainText('Wait for background migrations');
});

test('W23 after a failed upgrade another version can be chosen', async ({ ui, page, namespace }) => {
  await openUpgradeDialog(ui, namespace, buildBehaviorMetadata('fail-migrations'));
  await ui.clickButton('Upgrade to 10.3.0');
  await expect(ui.getCard('Or choose another version').locator('.tile')).toHaveText(['10.2.1', '10.2.2']);
  await page.getByRole('radio', { name: '10.2.2' }).check();
  await ui.clickButton('Upgrade…');
  await ui.clickButton('Upgrade to 10.2.2');
  await expect(ui.getCard('Progress')).toContainText('The target is 10.2.2');
  await expect(page.getByRole('dialog')).toBeHidden();
});

test('W23 the upgrade page shows the reason when the instance is terminating or its versions cannot be listed', async ({
  ui,
  namespace,
}) => {
  await namespace.createObject('gitlab', 'gitlab', runnableSpec, {
    ...buildBehaviorMetadata('versions-unlisted'),
    finalizers: ['example.com/slow'],
  });
  await ui.openInstance('gitlab', '/upgrade');
  await expect(ui.getByText('the chart repository did not answer')).toBeVisible();
  await namespace.deleteObject('gitlab', 'gitlab');
  await expect(ui.getByText('This instance is being deleted')).toBeVisible();
  await ui.clickButton('Back to gitlab');
  await expect(ui.getButton('Upgrade')).toHaveAccessibleDescription('It is being deleted.');
});

test('W23 a version change made while the dialog is open is not overwritten', async ({
  ui,
  page,
  namespace,
  allowRequestErrors,
}) => {
  allowRequestErrors(409);
  await openUpgradeDialog(ui, namespace);
  const version = { type: 'Patch', minor: '10.2', version: null };
  await namespace.patchObject('gitlab', 'gitlab', { metadata: buildBehaviorMetadata('ignore'), spec: { version } });
  await expect(ui.getByText('This instance follows the Patch channel')).toBeAttached();
  await ui.clickButton('Upgrade to 10.3.0');
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('Another client has changed the version');
  expect(await namespace.getSpec('gitlab', 'gitlab')).toMatchObject({ version: { type: 'Patch' } });
});

test('W15 an upgrade can be cancelled only before its request is sent', async ({ ui, page, namespace }) => {
  await openUpgradeDialog(ui, namespace);
  await ui.clickButton('Cancel');
  expect(await namespace.getSpec('gitlab', 'gitlab')).toEqual(runnableSpec);

  let releaseRequest = () => {};
  const requestReleased = new Promise<void>((resolve) => (releaseRequest = resolve));
  await page.route('**/api/**/upgrade', (route) => requestReleased.then(() => route.continue()));
  await ui.clickButton('Upgrade…');
  await ui.clickButton('Upgrade to 10.3.0');
  const dialog = page.getByRole('dialog');
  for (const name of ['Cancel', 'Close']) await expect(ui.getButton(name, dialog)).toBeDisabled();
  for (const key of ['Escape', 'Escape']) await page.keyboard.press(key);
  await expect(dialog).toBeVisible();
  releaseRequest();
  await expect(ui.getCard('Progress')).toContainText('Upgraded to 10.3.0');
});

test('W16 an upgrade with no response is not reported as failed', async ({
  ui,
  page,
  namespace,
  allowRequestErrors,
}) => {
  allowRequestErrors('net::');
  await openUpgradeDialog(ui, namespace);
  await page.route('**/api/**/upgrade', (route) => route.abort(), { times: 1 });
  await ui.clickButton('Upgrade to 10.3.0');
  await expect(page.getByRole('dialog')).toContainText('The upgrade may have started');
  await expect(ui.getButton('Cancel', page.getByRole('dialog'))).toBeHidden();
  await ui.clickButton('Upgrade to 10.3.0');
  await expect(ui.getCard('Progress')).toContainText('Upgraded to 10.3.0');
});

test('W19 the upgrade and manifest dialogs show the namespace', async ({ ui, page, namespace }) => {
  await openUpgradeDialog(ui, namespace);
  await expect(page.getByRole('dialog')).toContainText(`In the namespace ${namespace.name}`);
  await ui.openInstance('gitlab');
  await ui.clickButton('Manifest');
  await expect(page.getByRole('dialog')).toContainText(`In the namespace ${namespace.name}`);
});
