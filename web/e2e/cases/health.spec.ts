// How the web UI displays each status that the Operator writes, and each Pod failure.
import { apiGroup, type Namespace } from '../support/namespace';
import { createSecrets } from '../support/sample-objects';
import { buildBehaviorMetadata, buildSiphonSpec, completeSpec, runnableSpec } from '../support/specs';
import { expect, test } from '../support/test';
import type { Ui } from '../support/ui';

async function openRunningInstance(ui: Ui, namespace: Namespace, metadata = {}) {
  await namespace.createObject('gitlab', 'gitlab', runnableSpec, metadata);
  await ui.openInstance('gitlab');
  await expect(ui.getCard('Health')).toContainText('Up and running');
}

const statuses = [
  { name: 'fail-render', badge: 'Failed', expectedMessage: 'The chart values do not render. GitLab is still serving' },
  { name: 'fail-hooks', badge: 'Failed', expectedMessage: "One of the chart's hooks failed" },
  { name: 'fail-apply', badge: 'Failed', expectedMessage: "The cluster rejected one of the chart's objects" },
  { name: 'slow-start', badge: 'Progressing', expectedMessage: 'Waiting for the workloads to be ready' },
  { name: 'ignore', badge: 'Waiting', expectedMessage: 'The Operator has not responded to the latest change' },
  { name: 'versions-unlisted', badge: 'Ready', expectedMessage: 'Up and running' },
];

for (const { name, badge, expectedMessage } of statuses) {
  test(`W20 after a change with the behavior ${name}, the page and the list show “${badge}”`, async ({
    ui,
    page,
    namespace,
  }) => {
    await openRunningInstance(ui, namespace);
    await namespace.patchObject('gitlab', 'gitlab', {
      metadata: buildBehaviorMetadata(name),
      spec: { domain: 'example.org' },
    });
    await expect(ui.getButton('gitlab.example.org')).toBeVisible();
    await expect(ui.getCard('Health')).toContainText(expectedMessage);
    await expect(page.locator('.page-title .badge')).toHaveText(badge);
    await ui.clickButton('Instances');
    await expect(page.getByRole('row', { name: 'gitlab' }).locator('.badge')).toHaveText(badge);
  });
}

test('W20 a False condition of an earlier generation is listed separately and does not affect health', async ({
  ui,
  page,
  namespace,
}) => {
  await openRunningInstance(ui, namespace, buildBehaviorMetadata('no-upgrade-path'));
  await namespace.patchObject('gitlab', 'gitlab', { spec: { version: { version: '10.3.0' } } });
  await expect(ui.getCard('Health')).toContainText('There is no upgrade path');
  await namespace.patchObject('gitlab', 'gitlab', { spec: { version: { version: '10.2.0' } } });
  await expect(ui.getCard('Health')).toContainText('Up and running');
  await page.getByRole('button', { name: /^Conditions/ }).click();
  await expect(page.getByRole('list', { name: 'Earlier conditions' })).toContainText('Upgradeable: False');
  await expect(page.getByRole('list', { name: 'Current conditions' })).toContainText('Available: True');
});

test('W20 the URL, the edition and the GitOps warning reflect the effective configuration', async ({
  ui,
  namespace,
}) => {
  const global = { edition: 'ce', hosts: { https: false, gitlab: { name: 'code.example.org' } } };
  const labels = { 'argocd.argoproj.io/instance': 'apps' };
  await namespace.createObject('gitlab', 'gitlab', { ...completeSpec, chart: { values: { global } } }, { labels });
  await ui.openPath('/');
  await expect(ui.page.getByRole('row', { name: 'gitlab' })).toContainText(/code\.example\.org.*CE/);
  await ui.clickButton('gitlab');
  await expect(ui.getButton('code.example.org')).toHaveAttribute('href', 'http://code.example.org');
  await expect(ui.getCard('Details')).toContainText('Community Edition');
  await expect(ui.getByText('With self-heal on, it reverts a change made here')).toBeVisible();
});

const causes = [
  {
    name: 'oom-kill',
    cause: /ran out of memory.*OOMKilled · exit code 137/,
    command: /logs \S+ -c webservice --previous/,
  },
  { name: 'crash-loop', cause: /keeps crashing.*container webservice.*restarts/, command: /logs .* --previous/ },
  { name: 'image-pull', cause: /cannot be pulled/, command: /describe pod gitlab-webservice/ },
  { name: 'unschedulable', cause: /Pod cannot be scheduled/, command: /describe pod gitlab-webservice/ },
  { name: 'unbound-claim', cause: /is not bound/, command: /describe persistentvolumeclaim repo-data-gitlab-gitaly-0/ },
  { name: 'quota', cause: /API server rejects its Pods/, command: /describe deployment gitlab-webservice/ },
  { name: 'database-down', cause: /waiting for PostgreSQL.*init container dependencies/, command: /-c dependencies/ },
];

for (const { name, cause, command } of causes) {
  test(`W21 the cause of ${name} is shown first on the instance page`, async ({ ui, page, namespace }) => {
    await namespace.createObject('gitlab', 'gitlab', runnableSpec, buildBehaviorMetadata(name, '3h30m'));
    await ui.openPath('/?show=attention');
    await expect(page.getByRole('row', { name: 'gitlab' })).toContainText('Unavailable');
    await ui.clickButton('gitlab');
    const firstRegion = page.getByRole('main').getByRole('region').first();
    await expect(firstRegion).toContainText('Since 3 hours ago');
    const likelyCause = firstRegion.getByRole('group', { name: 'Likely cause' }).filter({ hasText: cause });
    await expect(likelyCause.locator('code')).toHaveText(command);
    await expect(page.getByRole('main').getByRole('region').nth(1)).not.toContainText('Add-ons');
  });
}

test('W21 the cause updates with the Pods while the status is unchanged, and its command can be copied', async ({
  ui,
  page,
  context,
  namespace,
}) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await namespace.createObject('gitlab', 'gitlab', runnableSpec, buildBehaviorMetadata('oom-kill', '3h'));
  await ui.openInstance('gitlab');
  const cause = page.getByRole('group', { name: 'Likely cause' });
  await ui.getButton('Copy', cause).click();
  await expect(ui.getButton('Copied')).toBeVisible();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(await cause.locator('code').textContent());

  // With the behavior "ignore", deleted Pods are not recreated and the stream sends no event after this patch.
  await namespace.patchObject('gitlab', 'gitlab', {
    metadata: { ...buildBehaviorMetadata('ignore'), labels: { left: 'alone' } },
  });
  await expect(ui.getCard('Details')).toContainText('left=alone');
  await page.waitForResponse('**/workloads');
  await namespace.deletePods();
  await expect(cause).toBeHidden();
  await expect(page.getByRole('list', { name: 'Workloads' })).toContainText('not ready');
});

test('W21 the health card reports resources that the user cannot list', async ({
  ui,
  bridge,
  namespace,
  allowRequestErrors,
}) => {
  allowRequestErrors(403);
  await namespace.createObject('gitlab', 'gitlab', runnableSpec, buildBehaviorMetadata('oom-kill', '3h'));
  await namespace.grantRole('user', [{ apiGroups: [apiGroup, 'apps', 'batch'], resources: ['*'], verbs: ['*'] }]);
  await bridge.start({ token: await namespace.createUserToken('user') });
  await ui.openInstance('gitlab');
  await expect(ui.getCard('Health')).toContainText('You may not list pods in this namespace.');
  await expect(ui.page.getByRole('list', { name: 'Workloads' })).toContainText(/webservice-default.*not ready/);
});

test('W21 a running instance shows the command for its root password, and its workloads are not polled', async ({
  ui,
  page,
  namespace,
}) => {
  await page.clock.install();
  await openRunningInstance(ui, namespace);
  await page.reload();
  await expect(ui.getCard('First sign-in').locator('code')).toContainText(
    'get secret gitlab-gitlab-initial-root-password',
  );
  const requestPaths = await ui.recordIdleRequests(60);
  expect(requestPaths.filter((path) => path.endsWith('/workloads')).length).toBeLessThanOrEqual(1);
  expect(requestPaths.filter((path) => path.endsWith('/checks')).length).toBeLessThanOrEqual(2);
  expect(requestPaths.filter((path) => !/\/(checks|events|workloads|gitlab)$/.test(path))).toEqual([]);
});

test('W22 “Need attention” lists failed, unavailable and unreconciled instances, and orphaned add-ons', async ({
  ui,
  page,
  namespace,
}) => {
  await createSecrets(namespace);
  const unhealthyInstances = {
    down: buildBehaviorMetadata('oom-kill', '3h'),
    failed: buildBehaviorMetadata('fail-render'),
    silent: buildBehaviorMetadata('ignore'),
  };
  const otherInstances = { fine: {}, starting: buildBehaviorMetadata('slow-start'), 'with-addon': {} };
  for (const [name, metadata] of Object.entries({ ...unhealthyInstances, ...otherInstances }))
    await namespace.createObject('gitlab', name, runnableSpec, metadata);
  await namespace.createObject('siphon', 'with-addon-siphon', buildSiphonSpec('with-addon'));
  await namespace.createObject('siphon', 'gone-siphon', buildSiphonSpec('gone'));
  await ui.openPath(`/?namespace=${namespace.name}`);
  await expect(page.getByRole('row', { name: 'with-addon' })).toContainText(
    /Ready.*Siphon: Its instance has no ClickHouse/,
  );
  await page.getByRole('button', { name: /^Need attention ?5$/ }).click();
  await expect(page.locator('.row-link')).toHaveText(['down', 'failed', 'silent', 'with-addon']);
  await expect(ui.getCard('Add-ons without an instance')).toContainText('gone-siphon');

  await ui.clickButton('with-addon');
  await expect(ui.getCard('Siphon health')).toContainText('Set up ClickHouse on the instance.');
});
