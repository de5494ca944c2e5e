// Recovery from rare states.
import { createInstanceWithAddons } from '../support/sample-objects';
import { minimalSpec } from '../support/specs';
import { expect, test } from '../support/test';

test('An Orbit without an orbitRef is reported, and “Connect” sets the reference', async ({ ui, namespace }) => {
  await createInstanceWithAddons(namespace, 'gitlab', { orbitRef: undefined });
  await ui.openInstance('gitlab');
  await ui.clickButton('Connect');
  await expect(ui.getButton('Connect')).toBeHidden();
  expect(await namespace.getSpec('gitlab', 'gitlab')).toMatchObject({ orbitRef: { name: 'gitlab-orbit' } });
});

test('Disabling Siphon deletes Orbit first, and waits for its finalizers', async ({
  ui,
  page,
  namespace,
  allowRequestErrors,
}) => {
  allowRequestErrors(409);
  await createInstanceWithAddons(namespace, 'gitlab');
  await namespace.patchObject('orbit', 'gitlab-orbit', { metadata: { finalizers: ['example.com/slow'] } });
  await ui.openInstance('gitlab', '/edit?section=siphon');
  await page.getByRole('switch', { name: 'Run Siphon' }).click();
  await ui.openReview();
  await expect(ui.getCard('Siphon')).toContainText('replication slot');

  await Promise.all([page.waitForResponse((response) => response.status() === 409), ui.saveButton.click()]);
  await expect(ui.getByText('Waiting for the finalizers of Orbit gitlab-orbit')).toBeVisible();
  await expect(ui.getCard('Orbit')).toContainText('Being deleted');
  await namespace.patchObject('orbit', 'gitlab-orbit', { metadata: { finalizers: null } });
  await expect(ui.getCard('Health')).toBeVisible();
  await expect
    .poll(async () => [await namespace.listNames('siphon'), await namespace.listNames('orbit')])
    .toEqual([[], []]);
});

test('A draft persists after its instance is deleted, and recreates it', async ({ ui, namespace }) => {
  await namespace.createObject('gitlab', 'gitlab', minimalSpec);
  await ui.openInstance('gitlab', '/edit');
  await ui.fillFields({ '/gitlab/domain': 'example.org' });
  await namespace.forceDelete('gitlab', 'gitlab');
  await expect(ui.getByText('This instance has been deleted')).toBeVisible();
  await ui.reviewAndSave();
  expect(await namespace.getSpec('gitlab', 'gitlab')).toEqual({ ...minimalSpec, domain: 'example.org' });
});

test('The namespace selector creates a namespace by keyboard, in a browser without SharedWorker', async ({
  ui,
  page,
  namespace,
  allowRequestErrors,
}) => {
  allowRequestErrors(422);
  await page.addInitScript(() => Reflect.deleteProperty(window, 'SharedWorker'));
  await ui.openPath('/');
  await expect(ui.getByText('Create your first GitLab instance')).toBeVisible();
  await page.getByRole('combobox', { name: 'Show namespace' }).fill('kube-mine');
  await expect(page.getByRole('option')).toHaveText('Create “kube-mine”…');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('dialog').getByLabel('Name')).toBeFocused();
  await page.keyboard.press('Enter');
  await expect(page.getByRole('dialog').getByRole('alert')).toBeVisible();

  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.type(`${namespace.name}-new\n`);
  await expect(ui.getByText(`No instance in ${namespace.name}-new yet`)).toBeVisible();
});
