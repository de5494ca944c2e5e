// Status messages about saves and deletions, in the cases where a generic message would be false.
import { apiGroup } from '../support/namespace';
import { createIgnoredInstance, createIgnoredInstanceWithAddons } from '../support/ignored-objects';
import { buildBehaviorMetadata, buildSiphonSpec, minimalSpec } from '../support/specs';
import { expect, test } from '../support/test';
import { dropResponse, interceptNextWrite } from '../support/write-interception';

const finalizerMetadata = { finalizers: ['example.com/slow'] };

test.beforeEach(({ allowRequestErrors }) => allowRequestErrors('net::', 403, 409));

test('W38 the finalizer notice lists deleted and remaining objects', async ({ ui, page, namespace }) => {
  await createIgnoredInstanceWithAddons(namespace, finalizerMetadata);
  await namespace.patchObject('siphon', 'gitlab-siphon', { metadata: finalizerMetadata });
  await ui.openInstance('gitlab');
  await ui.clickButton('Delete');
  await page.getByLabel('Type “gitlab” to confirm').fill('gitlab');
  await ui.clickButton('Delete instance');
  const notice = page.getByRole('status').filter({ hasText: 'Waiting for the finalizers' });
  await expect(notice).toContainText('Not deleted yet: Siphon gitlab-siphon, Instance gitlab.');
  await namespace.patchObject('orbit', 'gitlab-orbit', { metadata: { finalizers: null } });
  await expect(notice).toContainText(/Siphon gitlab-siphon\s*Orbit removed. Not deleted yet: Instance gitlab\./);
});

test('W38 a deletion whose response is lost is not reported as stopped', async ({ ui, page, namespace }) => {
  await createIgnoredInstanceWithAddons(namespace, finalizerMetadata);
  await ui.openInstance('gitlab', '/edit?section=orbit');
  await page.getByRole('switch', { name: 'Run Orbit' }).click();
  await ui.openReview();
  await interceptNextWrite(page, dropResponse);
  await ui.saveButton.click();
  await expect(page.locator('.toast')).toHaveText('Orbit being deleted.');
});

test('W38 the discard dialog warns that an unconfirmed save may have been applied', async ({ ui, page, namespace }) => {
  await createIgnoredInstance(namespace);
  await ui.openInstance('gitlab', '/edit');
  await ui.fillFields({ '/gitlab/domain': 'example.org' });
  await ui.openReview();
  await page.route(/dryRun/, (route) => route.abort());
  await interceptNextWrite(page, dropResponse);
  await ui.saveButton.click();
  await expect(ui.getByText('The save got no response')).toBeVisible();
  await ui.clickButton('Back to editing');
  await expect(page.locator('.bar-status')).toContainText('Not confirmed as saved');
  await ui.clickButton('Discard');
  await expect(page.getByRole('dialog')).toContainText('may have been written');
  await expect(page.getByRole('dialog')).not.toContainText('Nothing changes');
});

test('W38 the discard dialog lists the parts of a draft that were saved', async ({ ui, page, namespace }) => {
  await createIgnoredInstanceWithAddons(namespace, finalizerMetadata);
  await ui.openInstance('gitlab', '/edit');
  await ui.fillFields({ '/gitlab/domain': 'example.org' });
  await ui.getSectionButton('Siphon').click();
  await page.getByRole('switch', { name: 'Run Siphon' }).click();
  await ui.openReview();
  await ui.saveButton.click();
  await expect(ui.getByText('Instance saved. Not deleted yet: Siphon gitlab-siphon.')).toBeVisible();
  await ui.clickButton('Stop waiting');
  await ui.clickButton('Back to editing');
  await ui.clickButton('Discard');
  await expect(page.getByRole('dialog')).toContainText('Instance saved. Orbit being deleted. Discarding does not undo');
});

test('W38 a stored draft does not attribute the user’s undo to another user', async ({ ui, page, namespace }) => {
  await createIgnoredInstance(namespace);
  await ui.openInstance('gitlab', '/edit');
  await ui.fillFields({ '/gitlab/domain': 'example.org' });
  await ui.reviewAndSave();
  await ui.clickButton('Edit');
  await ui.fillFields({ '/gitlab/domain': 'draft.example' });
  await ui.getButton('gitlab', page.getByRole('navigation', { name: 'Breadcrumb' })).click();
  await ui.clickButton('Undo…');
  await ui.save();
  await ui.clickButton('Continue editing');
  await expect(ui.getByText('Changed: Domain.')).toBeVisible();
  await expect(page.getByRole('main')).not.toContainText(/someone/i);
  await ui.openReview();
  await expect(page.getByRole('radio', { name: 'In the cluster example.com' })).toBeVisible();
  await expect(page.getByRole('main')).not.toContainText(/someone|theirs|you both/i);
});

test('W38 Save is disabled while the dry run is forbidden, and enabled once the permission is granted', async ({
  ui,
  page,
  bridge,
  namespace,
}) => {
  const resources = ['gitlabcores', 'siphons', 'orbits'];
  await createIgnoredInstance(namespace);
  await namespace.grantRole('user', [{ apiGroups: [apiGroup], resources, verbs: ['get', 'list', 'watch'] }]);
  await bridge.start({ token: await namespace.createUserToken('user') });
  await ui.openInstance('gitlab', '/edit');
  await ui.fillFields({ '/gitlab/domain': 'example.org' });
  await ui.openReview();
  await expect(ui.getByText('The cluster would reject this')).toBeVisible();
  await expect(ui.saveButton).toBeDisabled();

  await namespace.grantRole('user', [{ apiGroups: [apiGroup], resources, verbs: ['patch'] }], 'writer');
  await page.getByRole('heading', { level: 1 }).click();
  await expect(ui.getByText('The cluster would reject this')).toBeHidden();
  await ui.save();
});

test('W38 Save is disabled when the dry run is rejected for a reason other than permissions', async ({
  ui,
  page,
  namespace,
}) => {
  await createIgnoredInstanceWithAddons(namespace);
  const orbit = { ...((await namespace.getSpec('orbit', 'gitlab-orbit')) as object), gitlabRef: { name: 'other' } };
  await namespace.createObject('orbit', 'other-orbit', orbit, buildBehaviorMetadata('ignore'));
  await ui.openInstance('gitlab', '/edit?section=siphon');
  await page.getByRole('switch', { name: 'Run Siphon' }).click();
  await ui.openReview();
  await expect(ui.getCard('Siphon')).toContainText(/The cluster would reject this.*other-orbit/);
  await expect(page.locator('.bar-status')).toHaveText('The cluster rejected the dry run of: Siphon.');
  await expect(ui.saveButton).toBeDisabled();

  await namespace.forceDelete('orbit', 'other-orbit');
  await ui.clickButton('Check again');
  await ui.save();
  expect(await namespace.listNames('siphon')).toEqual([]);
});

test('W29 an add-on’s section shows the server’s finding about ClickHouse, and no other', async ({
  ui,
  page,
  namespace,
}) => {
  const buildClickHouseValues = (enabled: boolean) => ({ chart: { values: { global: { clickhouse: { enabled } } } } });
  await namespace.createObject(
    'gitlab',
    'values',
    { ...minimalSpec, ...buildClickHouseValues(true) },
    buildBehaviorMetadata('ignore'),
  );
  await createIgnoredInstance(namespace, buildClickHouseValues(false));
  for (const name of ['values', 'gitlab']) {
    await namespace.createObject('siphon', `${name}-siphon`, buildSiphonSpec(name), buildBehaviorMetadata('ignore'));
  }
  const notice = page.locator('.notice', { hasText: 'ClickHouse' });
  await ui.openInstance('values', '/edit?section=siphon');
  await expect(page.locator('.action-bar')).toContainText('warning');
  await expect(notice).toBeHidden();

  await ui.openInstance('gitlab', '/edit?section=siphon');
  await expect(notice).toContainText('The instance has no ClickHouse');
  await ui.clickButton('Go to the setting');
  await expect(ui.getField('/gitlab/chart/values')).toContainText('The instance has no ClickHouse');

  await ui.openPath('/new');
  await ui.fillFields({
    '/gitlab/name': 'fresh',
    '/gitlab/domain': 'example.org',
    '/gitlab/version/version': '10.2.0',
  });
  await ui.getSectionButton('Siphon').click();
  await page.getByRole('switch', { name: 'Run Siphon' }).click();
  await expect(notice).toContainText('The instance has no ClickHouse');
});
