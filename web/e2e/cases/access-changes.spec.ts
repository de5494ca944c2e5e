// Users, permissions, namespaces and credentials that change while a tab is open.
import { apiGroup, Namespace } from '../support/namespace';
import { createIgnoredInstance } from '../support/ignored-objects';
import { expect, test } from '../support/test';

const buildRules = (...verbs: string[]) => [{ apiGroups: [apiGroup], resources: ['*'], verbs }];

test('W24 the previous user’s rows are removed after Bridge restarts as another user', async ({
  ui,
  page,
  bridge,
  namespace,
  allowRequestErrors,
}) => {
  allowRequestErrors('net::', 403);
  await createIgnoredInstance(namespace);
  await ui.openPath('/');
  await expect(ui.getButton('gitlab')).toBeVisible();
  await bridge.start({ token: await namespace.createUserToken('stranger') });
  await expect(page.getByRole('banner')).toContainText('stranger');
  await expect(ui.getByText('You may not list instances')).toBeVisible();
  await expect(ui.getButton('gitlab')).toBeHidden();
});

test('W24 a new permission is detected on the next user interaction', async ({
  ui,
  bridge,
  namespace,
  allowRequestErrors,
}) => {
  allowRequestErrors(403);
  await createIgnoredInstance(namespace);
  await namespace.grantRole('user', buildRules('get', 'list', 'watch'));
  await bridge.start({ token: await namespace.createUserToken('user') });
  await ui.openInstance('gitlab');
  await expect(ui.getButton('Delete')).toBeDisabled();
  await namespace.grantRole('user', buildRules('delete'), 'deleter');
  await ui.getCard('Details').click();
  await expect(ui.getButton('Delete')).toBeEnabled();
});

test('W24 a namespace created by another client appears in the selector', async ({ ui, page, cluster, namespace }) => {
  await ui.openPath('/');
  await page.getByRole('combobox', { name: 'Show namespace' }).click();
  await expect(page.getByRole('option', { name: 'default' })).toBeVisible();
  await Namespace.create(cluster, `${namespace.name}-late`);
  await page.keyboard.type(`${namespace.name}-l`);
  await expect(page.getByRole('option', { name: `${namespace.name}-late`, exact: true })).toBeVisible();
});

test('W25 with an expired credential, an idle tab polls rarely and retries immediately on user input', async ({
  ui,
  page,
  bridge,
  namespace,
  allowRequestErrors,
}) => {
  allowRequestErrors('net::', 401);
  await createIgnoredInstance(namespace);
  await page.clock.install();
  await ui.openInstance('gitlab');
  await expect(ui.getCard('Health')).toBeVisible();
  await bridge.start({ token: 'expired' });
  await expect(ui.getByText('Your credential has expired')).toBeVisible();
  await ui.recordIdleRequests(60);
  expect((await ui.recordIdleRequests(180)).length).toBeLessThanOrEqual(2);

  await Promise.all([page.waitForRequest('**/api/v1/cluster', { timeout: 1500 }), page.keyboard.press('Shift')]);
  // The event stream picks up the new credential without user input or the tab's polling timer.
  bridge.writeKubeconfig({});
  await expect(ui.getByText('Your credential has expired')).toBeHidden({ timeout: 30_000 });
});
