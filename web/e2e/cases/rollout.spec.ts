// Rollouts over a connection with a 40 ms round trip.
import { setTimeout } from 'node:timers/promises';
import type { Cluster } from '../support/cluster';
import { getStringAtPath, type Json } from '../../src/json/value';
import { apiGroup, Namespace } from '../support/namespace';
import { createSecrets } from '../support/sample-objects';
import { backupSettings, buildBehaviorMetadata, runnableSpec } from '../support/specs';
import { expect, test } from '../support/test';
import type { Ui } from '../support/ui';

// Each upgrade needs several reconcile passes of the fake Operator.
test.use({ clusterFlags: ['-pause', '50ms'] });
test.beforeEach(({ bridge }) => bridge.start({ highLatency: true }));

/** Returns the desired and the running version of each instance, in rollout order. */
async function listVersions(cluster: Cluster) {
  const { items } = await cluster.sendRequest('GET', `/apis/${apiGroup}/v2alpha1/gitlabcores`);
  return (items as Json[]).map((item) => [
    getStringAtPath(item, 'spec', 'version', 'version'),
    getStringAtPath(item, 'status', 'version'),
  ]);
}
const listDesiredVersions = async (cluster: Cluster) => (await listVersions(cluster)).map(([desired]) => desired);
const repeatValue = <T>(count: number, value: T) => Array<T>(count).fill(value);

/** Creates `count` instances named gl-0, gl-1 and so on. `behaviors` maps an index to a fake Operator behavior. */
async function createInstances(namespace: Namespace, count: number, behaviors: Record<number, string> = {}) {
  for (let i = 0; i < count; i++)
    await namespace.createObject('gitlab', `gl-${i}`, runnableSpec, buildBehaviorMetadata(behaviors[i] ?? null));
}

async function planRolloutForAll(ui: Ui, count: number, batchSize: number) {
  await ui.openPath('/');
  await expect(ui.page.locator('tbody .badge')).toHaveText(repeatValue(count, 'Ready'), { timeout: 90_000 });
  await ui.page.getByLabel('Select all').check();
  await ui.clickButton('Plan an upgrade');
  await ui.page.getByLabel('Batch size').fill(String(batchSize));
}

async function startRollout(ui: Ui) {
  await ui.clickButton('Start…');
  await expect(ui.page.getByRole('dialog')).toContainText('Closing or reloading this tab starts no more');
  await ui.clickButton('Start the rollout');
}

test.describe(() => {
  const extraNamespaces: Namespace[] = [];
  test.afterEach(() => Promise.all(extraNamespaces.map((namespace) => namespace.deleteAllObjects())));

  test('W32 40 instances in 10 namespaces upgrade five at a time, while the user navigates', async ({
    ui,
    page,
    cluster,
    namespace,
  }) => {
    test.setTimeout(300_000);
    for (let i = 0; i < 10; i++) extraNamespaces.push(await Namespace.create(cluster, `${namespace.name}-${i}`));
    await Promise.all(extraNamespaces.map((namespace) => createInstances(namespace, 4)));
    await planRolloutForAll(ui, 40, 5);
    await expect(ui.getByText('To upgrade: 40')).toBeVisible();
    await startRollout(ui);
    await page.getByRole('navigation', { name: 'Breadcrumb' }).getByRole('link').click();
    await expect(ui.getByText('This tab is running a rollout')).toBeVisible();
    await ui.clickButton('Show the rollout');

    let maxConcurrentUpgrades = 0;
    async function countUpgraded() {
      const versionPairs = await listVersions(cluster);
      maxConcurrentUpgrades = Math.max(
        maxConcurrentUpgrades,
        versionPairs.filter(([desired, running]) => desired !== running).length,
      );
      return versionPairs.filter(([, running]) => running === '10.2.2').length;
    }
    await expect.poll(countUpgraded, { intervals: [200], timeout: 240_000 }).toBe(40);
    expect(maxConcurrentUpgrades).toBe(5);
    await expect(ui.getCard('Progress')).toContainText(/The rollout is done.*40 of 40 done/);
  });
});

test('W32 a failure in the second batch leaves later instances unchanged, and links to its diagnosis', async ({
  ui,
  page,
  cluster,
  namespace,
}) => {
  await createInstances(namespace, 6, { 2: 'fail-migrations' });
  await planRolloutForAll(ui, 6, 2);
  await startRollout(ui);
  await expect(ui.getByText('The rollout has stopped')).toBeVisible({ timeout: 60_000 });
  await expect(page.locator('tbody .badge')).toHaveText(['Done', 'Done', 'Failed', 'Done', 'Untouched', 'Untouched']);
  expect(await listDesiredVersions(cluster)).toEqual([...repeatValue(4, '10.2.2'), ...repeatValue(2, '10.2.0')]);
  await ui.clickButton('See the diagnosis');
  await expect(ui.getCard('Health')).toContainText('A database migration failed');
  await expect(ui.getCard('Undo a change')).toContainText('You changed Version');

  await ui.clickButton('Show the rollout');
  await ui.clickButton('Plan again');
  await expect(ui.getByText('Blocked: 1')).toBeVisible();
  await expect(ui.getButton('Start…')).toBeDisabled();
  await ui.clickButton('Leave it out');
  await expect(ui.getButton('Start…')).toBeEnabled();

  await ui.clickButton('Cancel');
  await namespace.patchObject('gitlab', 'gl-5', { spec: { version: { version: '10.2.2' } } });
  await ui.clickButton('gl-5');
  await expect(ui.getCard('Undo a change')).toContainText('Someone changed Version');
});

test('W32 replanning preserves the original target versions, and the plan updates with the instances', async ({
  ui,
  page,
  cluster,
  namespace,
}) => {
  await createInstances(namespace, 3, { 0: 'slow-migrations', 1: 'fail-migrations' });
  await planRolloutForAll(ui, 3, 2);
  await page.getByRole('radio', { name: 'Latest available' }).check();
  await expect(page.locator('.versions')).toHaveText(repeatValue(3, '10.2.0 → 10.3.0'));
  await startRollout(ui);
  await expect(page.locator('tbody .badge')).toHaveText(['Upgrading', 'Failed', 'Untouched']);
  await expect(ui.getCard('Progress')).toContainText('The queued instances will not start');

  await namespace.patchObject('gitlab', 'gl-0', { metadata: buildBehaviorMetadata(null) });
  await ui.clickButton('Plan again');
  await ui.clickButton('See the diagnosis');
  await expect(ui.getCard('Health')).toBeVisible();
  await page.goBack();
  await expect(page.locator('tbody .badge')).toHaveText(['At target', 'Blocked', 'To upgrade']);
  await expect(page.getByLabel('Batch size')).toHaveValue('2');

  await namespace.patchObject('gitlab', 'gl-1', { metadata: buildBehaviorMetadata(null) });
  await expect(page.locator('tbody .badge')).toHaveText(['At target', 'At target', 'To upgrade']);
  await startRollout(ui);
  await expect(ui.getCard('Progress')).toContainText(/The rollout is done.*3 of 3 done/, { timeout: 60_000 });
  expect(await listDesiredVersions(cluster)).toEqual(repeatValue(3, '10.3.0'));
});

test('W32 a rollout skips a pinned image and is not reported as done', async ({ ui, page, namespace }) => {
  await createInstances(namespace, 1);
  const global = { ...runnableSpec.chart.values.global, gitlabVersion: '19.2.0' };
  await namespace.createObject('gitlab', 'pinned', { ...runnableSpec, chart: { values: { global } } });
  await planRolloutForAll(ui, 2, 1);
  await expect(page.locator('tbody tr')).toHaveText([/To upgrade/, /Skipped.*global\.gitlabVersion/]);
  await startRollout(ui);
  await expect(ui.getCard('Progress')).toContainText('The rollout has ended, and skipped 1 instance', {
    timeout: 60_000,
  });
});

test('W32 closing the tab requires confirmation and starts no further upgrades', async ({
  ui,
  page,
  cluster,
  namespace,
}) => {
  await createInstances(namespace, 2, { 0: 'slow-migrations' });
  await planRolloutForAll(ui, 2, 1);
  await startRollout(ui);
  await expect(page.locator('tbody .badge')).toHaveText(['Upgrading', 'Queued']);
  const [dialog] = await Promise.all([
    page.waitForEvent('dialog'),
    page.waitForEvent('close'),
    page.close({ runBeforeUnload: true }),
  ]);
  expect(dialog.type()).toBe('beforeunload');

  await namespace.patchObject('gitlab', 'gl-0', { metadata: buildBehaviorMetadata(null) });
  await expect.poll(() => namespace.getObject('gitlab', 'gl-0')).toMatchObject({ status: { version: '10.2.2' } });
  // If the rollout were still running, it would start gl-1 within these 2000 ms.
  await setTimeout(2000);
  expect(await listDesiredVersions(cluster)).toEqual(['10.2.2', '10.2.0']);
});

test('W32 a rollout waits for an unreachable cluster, and replanning resumes it after a stop or a disconnect', async ({
  cluster,
  ui,
  page,
  bridge,
  namespace,
  allowRequestErrors,
}) => {
  allowRequestErrors('net::', 502, 503);
  await createInstances(namespace, 2, { 0: 'slow-migrations' });
  await planRolloutForAll(ui, 2, 1);
  await page.getByRole('radio', { name: 'One version' }).check();
  await page.getByLabel('Chart version').fill('10.2.1');
  await expect(page.locator('.versions')).toHaveText(repeatValue(2, '10.2.0 → 10.2.1'));
  await startRollout(ui);
  await expect(page.locator('tbody .badge')).toHaveText(['Upgrading', 'Queued']);
  await cluster.sendCommand('kill');
  await expect(ui.getByText('The rollout is waiting for the cluster')).toBeVisible();
  await cluster.sendCommand('start');
  await expect(ui.getByText('The rollout is waiting for the cluster')).toBeHidden({ timeout: 60_000 });
  await ui.clickButton('Start no more');
  await expect(ui.getCard('Progress')).toContainText('You stopped the rollout');
  await ui.clickButton('Plan again');
  await startRollout(ui);
  await expect(page.locator('tbody .badge')).toHaveText(['Upgrading', 'Queued']);

  await bridge.stop('SIGKILL');
  await expect(ui.getCard('Progress')).toContainText('The connection to Bridge was lost');
  await bridge.start({ highLatency: true });
  await ui.clickButton('Plan again');
  await expect(page.locator('tbody .badge')).toHaveText(['In progress', 'To upgrade']);
  await startRollout(ui);
  await namespace.patchObject('gitlab', 'gl-0', { metadata: buildBehaviorMetadata(null) });
  await expect(ui.getCard('Progress')).toContainText(/The rollout is done.*2 of 2 done/, { timeout: 60_000 });
});

test('W32 the plan skips a channel unless pinned, and the plan and the upgrade page show the last backup', async ({
  ui,
  page,
  namespace,
}) => {
  await createSecrets(namespace);
  await namespace.createObject('gitlab', 'backed-up', { ...runnableSpec, ...backupSettings });
  await namespace.createObject('gitlab', 'channel', { ...runnableSpec, version: { type: 'Patch', minor: '10.2' } });
  await planRolloutForAll(ui, 2, 1);
  await page.getByRole('radio', { name: 'Latest available' }).check();
  await expect(page.locator('tbody tr')).toHaveText([/10\.3\.0To upgrade.*just now/, /Skipped.*follows.*No backup/i]);
  await page.getByLabel('Pin instances').check();
  await expect(ui.getByText('To upgrade: 2')).toBeVisible();
  await ui.openInstance('backed-up', '/upgrade');
  await expect(ui.getCard('Choose a version')).toContainText('Last backup: just now');
});
