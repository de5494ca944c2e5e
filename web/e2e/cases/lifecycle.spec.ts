import { readFile } from 'node:fs/promises';
import { createSecrets } from '../support/sample-objects';
import { buildBehaviorMetadata, buildOrbitSpec, buildSiphonSpec, completeSpec, runnableSpec } from '../support/specs';
import { expect, test } from '../support/test';

test('Instance lifecycle: create, recover, enable add-ons, upgrade, export to Git, delete', async ({
  ui,
  page,
  namespace,
}) => {
  await createSecrets(namespace);

  await test.step('create the instance with a reference to a missing Secret', async () => {
    await ui.openPath('/');
    await ui.clickButton('New instance');
    await ui.fillFields({
      '/gitlab/name': 'gitlab',
      '/gitlab/domain': 'example.com',
      '/gitlab/version/version': '10.2.0',
    });
    await ui.clickButton('Next: Dependencies');
    await ui.fillFields({
      '/gitlab/postgresql/host': 'pg.databases.svc',
      '/gitlab/postgresql/passwordSecretRef': 'later',
    });
    await page.getByRole('group', { name: 'PostgreSQL' }).getByLabel('Password: key').fill('password');
    await expect(ui.getField('/gitlab/postgresql')).toContainText('There is no Secret “later”');
    await ui.fillFields({ '/gitlab/redis/host': 'valkey.databases.svc' });
    await ui.selectSecret('/gitlab/redis/passwordSecretRef', 'valkey');
    await ui.clickButton('Set up ClickHouse');
    await ui.fillFields({
      '/gitlab/clickhouse/url': 'http://ch.databases.svc:8123',
      '/gitlab/clickhouse/database': 'main',
      '/gitlab/clickhouse/username': 'gitlab',
    });
    await ui.selectSecret('/gitlab/clickhouse/passwordSecretRef', 'clickhouse');
    await ui.openReview();
    await expect(ui.getCard('Checks')).toContainText('later');
    await ui.save();
  });

  await test.step('show the failure cause, and recover when the Secret exists', async () => {
    await expect(ui.getCard('Health')).toContainText('The Secret "later" does not exist');
    await expect(ui.getCard('Checks')).toContainText('later');
    await namespace.createSecret('later', 'password');
    await expect(ui.getCard('Health')).toContainText('Up and running');
    await expect(ui.getCard('Checks')).not.toContainText('later');
  });

  await test.step('enable Orbit, which also enables Siphon', async () => {
    await ui.clickButton('Set up Orbit');
    await page.getByRole('switch', { name: 'Run Orbit' }).click();
    await expect(ui.getInput('/orbit/graph/host')).toHaveValue('ch.databases.svc');
    await ui.fillFields({
      '/orbit/datalake/username': 'reader',
      '/orbit/graph/database': 'orbit',
      '/orbit/graph/username': 'writer',
    });
    await ui.selectSecret('/orbit/datalake/passwordSecretRef', 'clickhouse');
    await ui.selectSecret('/orbit/graph/passwordSecretRef', 'clickhouse');
    await ui.selectSecret('/orbit/jwtSecretRef', 'orbit-jwt');
    await ui.clickButton('Fill in Siphon');
    await expect(ui.getInput('/siphon/source/host')).toHaveValue('pg.databases.svc');
    await ui.fillFields({ '/siphon/queue/url': 'nats://nats:4222' });
    await ui.selectSecret('/siphon/source/passwordSecretRef', 'postgresql');
    await ui.reviewAndSave();
    await expect(page.getByRole('group', { name: 'Orbit' })).toContainText('Ready');
    expect(await namespace.getSpec('gitlab', 'gitlab')).toMatchObject({ orbitRef: { name: 'gitlab-orbit' } });
  });

  await test.step('upgrade the instance, which is pending until the Operator reconciles it', async () => {
    await expect(ui.getCard('Health')).toContainText('Up and running');
    await namespace.patchObject('gitlab', 'gitlab', { metadata: buildBehaviorMetadata('ignore') });
    await page.getByRole('link', { name: /^Upgrade/ }).click();
    await page.getByRole('radio', { name: '10.3.0' }).check();
    await ui.clickButton('Upgrade…');
    await ui.clickButton('Upgrade to 10.3.0');
    await expect(ui.getCard('Progress')).toContainText('The Operator has not responded to the latest change');
    await namespace.patchObject('gitlab', 'gitlab', { metadata: buildBehaviorMetadata(null) });
    await expect(ui.getCard('Progress')).toContainText('Upgraded to 10.3.0');
    await ui.clickButton('Back to gitlab');
  });

  await test.step('download the manifest, and show a warning when Flux manages the instance', async () => {
    await ui.clickButton('Manifest');
    const [download] = await Promise.all([page.waitForEvent('download'), ui.clickButton('Download')]);
    expect(await readFile(await download.path(), 'utf8')).toMatch(
      /^#[^\n]*kubectl apply --server-side.*kind: GitLabCore.*version: "?10\.3\.0.*kind: Siphon.*kind: Orbit/s,
    );
    await ui.clickButton('Close');
    await namespace.patchObject('gitlab', 'gitlab', {
      metadata: { labels: { 'kustomize.toolkit.fluxcd.io/name': 'apps' } },
    });
    await expect(ui.getByText('Flux manages this instance')).toBeVisible();
  });

  await test.step('delete the add-ons, then the instance', async () => {
    await ui.clickButton('Delete');
    await expect(page.getByRole('dialog')).toContainText('replication slot');
    await expect(ui.getButton('Delete instance')).toBeDisabled();
    await page.getByLabel('Type “gitlab” to confirm').fill('gitlab');
    await ui.clickButton('Delete instance');
    await expect(ui.getByText('Create your first GitLab instance')).toBeVisible();
    expect([
      await namespace.listNames('gitlab'),
      await namespace.listNames('siphon'),
      await namespace.listNames('orbit'),
    ]).toEqual([[], [], []]);
  });
});

test('The list updates live, stores its search, filter and sort order in the URL, and shows orphaned add-ons', async ({
  ui,
  page,
  namespace,
}) => {
  await ui.openPath('/');
  await namespace.createObject('gitlab', 'app-2', runnableSpec);
  await namespace.createObject('gitlab', 'app-10', runnableSpec);
  await namespace.createObject('gitlab', 'app-silent', runnableSpec, buildBehaviorMetadata('ignore'));
  await namespace.createObject('gitlab', 'other', runnableSpec);
  await namespace.createObject('siphon', 'gone-siphon', buildSiphonSpec('gone'));
  await namespace.createObject('orbit', 'gone-orbit', buildOrbitSpec('gone'));
  const rows = page.locator('.row-link');
  await expect(rows).toHaveText(['app-2', 'app-10', 'app-silent', 'other']);

  await page.getByLabel('Search instances').pressSequentially('app');
  await page.getByRole('button', { name: /^Upgrade available/ }).click();
  await ui.clickButton('Name');
  await page.reload();
  await expect(rows).toHaveText(['app-10', 'app-2']);

  await ui.openPath('/?show=attention');
  await ui.clickButton('Remove gone-siphon');
  await page.getByLabel('Type “gone” to confirm').fill('gone');
  await ui.clickButton('Remove add-ons');
  await expect(ui.getCard('Add-ons without an instance')).toBeHidden();
  await expect.poll(() => namespace.listNames('siphon')).toEqual([]);
});

test('W23 an instance on a channel is pinned only after confirmation', async ({ ui, page, namespace }) => {
  await namespace.createObject('gitlab', 'gitlab', { ...runnableSpec, version: { type: 'Patch', minor: '10.2' } });
  await ui.openInstance('gitlab', '/upgrade');
  await expect(ui.getByText('This instance follows the Patch channel of 10.2')).toBeVisible();
  await page.getByRole('radio', { name: '10.3.0' }).check();
  await expect(ui.getButton('Upgrade…')).toBeDisabled();
  await page.getByLabel('Pin the instance').check();
  await ui.clickButton('Upgrade…');
  await ui.clickButton('Upgrade to 10.3.0');
  await expect(ui.getCard('Progress')).toBeVisible();
  expect(await namespace.getSpec('gitlab', 'gitlab')).toEqual({
    ...runnableSpec,
    version: { type: 'Static', version: '10.3.0' },
  });
});

test('A duplicate is created in a new namespace, and a partially failed save resumes', async ({
  ui,
  page,
  cluster,
  namespace,
  allowRequestErrors,
}) => {
  allowRequestErrors(422);
  await namespace.createObject('gitlab', 'gitlab', completeSpec);
  await namespace.createObject('siphon', 'gitlab-siphon', buildSiphonSpec('gitlab'));
  const targetNamespace = `${namespace.name}-copy`;
  await ui.openInstance('gitlab', '/duplicate');
  await ui.fillFields({ '/gitlab/name': 'copy', '/gitlab/namespace': 'kube-reserved' });
  await expect(ui.getField('/gitlab/namespace').getByRole('alert')).toBeVisible();
  await ui.fillFields({ '/gitlab/namespace': targetNamespace });
  await ui.openReview();
  await expect(ui.getByText('is created first')).toBeVisible();

  const allowCreate = await namespace.denyCreate('siphon', 'copy-siphon', buildSiphonSpec('probe'));
  await ui.saveButton.click();
  await expect(page.getByRole('alert')).toContainText(/Saving stopped at Siphon.*Instance created/);
  await allowCreate();
  await ui.save();

  const path = `/apis/apps.gitlab.com/v2alpha1/namespaces/${targetNamespace}`;
  expect((await cluster.sendRequest('GET', `${path}/gitlabcores/copy`)).spec).toEqual(completeSpec);
  expect((await cluster.sendRequest('GET', `${path}/siphons/copy-siphon`)).spec).toMatchObject(buildSiphonSpec('copy'));
  for (const plural of ['gitlabcores', 'siphons']) await cluster.sendRequest('DELETE', `${path}/${plural}`);
});
