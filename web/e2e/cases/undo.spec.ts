// Change history and undo.
import { createIgnoredInstance, createIgnoredInstanceWithAddons } from '../support/ignored-objects';
import { createSecrets } from '../support/sample-objects';
import { buildBehaviorMetadata, buildOrbitSpec, buildSiphonSpec, completeSpec, runnableSpec } from '../support/specs';
import { expect, test } from '../support/test';

const undoCardTitle = 'Undo a change';

test('W33 the page lists changed fields by field manager, and refetches them only after a spec change', async ({
  ui,
  page,
  namespace,
  cluster,
}) => {
  await createIgnoredInstance(namespace);
  const changesRequests: string[] = [];
  page.on('request', (request) => {
    if (request.url().endsWith('/changes')) changesRequests.push(request.url());
  });
  await ui.openInstance('gitlab');
  await expect(ui.getCard('What changed')).toContainText('audit log');
  const path = `/apis/apps.gitlab.com/v2alpha1/namespaces/${namespace.name}/gitlabcores/gitlab`;
  await cluster.sendRequest('PATCH', `${path}?fieldManager=night-job`, { spec: { domain: 'elsewhere.example' } });
  await expect(ui.getCard('What changed').getByRole('listitem').filter({ hasText: 'night-job' })).toContainText(
    'spec.domain',
  );
  await expect(ui.getCard('What changed')).not.toContainText('elsewhere');

  await namespace.patchObject('gitlab', 'gitlab', { status: { gitlabVersion: '19.9.9', version: '10.9.9' } });
  await expect(ui.getCard('Details')).toContainText('10.9.9');
  expect(changesRequests).toHaveLength(2);
});

test('W34 undo reverts a save, preserves later edits and the draft, and prompts on conflicts', async ({
  ui,
  page,
  namespace,
}) => {
  await createIgnoredInstance(namespace, { chart: { values: { id: 9007199254740993n } } });
  await ui.openInstance('gitlab', '/edit');
  await ui.fillFields({ '/gitlab/domain': 'example.org' });
  await ui.clickButton('Add to Labels');
  await page.getByLabel('Key 1').fill('tier');
  await page.getByLabel('Value 1').fill('gold');
  await ui.reviewAndSave();
  await expect(ui.getCard(undoCardTitle).getByRole('listitem')).toHaveText([/^You changed .*Domain/]);

  await ui.clickButton('Edit');
  await ui.fillFields({ '/gitlab/domain': 'draft.example' });
  await ui.getButton('gitlab', page.getByRole('navigation', { name: 'Breadcrumb' })).click();
  await namespace.patchObject('gitlab', 'gitlab', { spec: { domain: 'example.net', redis: { host: 'cache' } } });
  await ui.clickButton('1 earlier change');
  await ui.getButton('Undo…').last().click();
  await expect(ui.getCard('Later changes')).toContainText('cache');
  await expect(ui.saveButton).toBeDisabled();
  await page.getByRole('radio', { name: 'As it was before' }).check();
  await ui.save();
  const { metadata, spec } = await namespace.getObject('gitlab', 'gitlab');
  expect(metadata).not.toHaveProperty('labels');
  expect(spec).toMatchObject({
    domain: 'example.com',
    redis: { host: 'cache' },
    chart: { values: { id: 9007199254740993n } },
  });

  expect(await page.evaluate(() => Object.keys(sessionStorage))).toEqual([expect.stringMatching(/\/edit$/)]);
  await ui.clickButton('Continue editing');
  await expect(ui.getInput('/gitlab/domain')).toHaveValue('draft.example');
});

test('W34 undo reverts a remote change or invalid version, but never downgrades or restores a password', async ({
  ui,
  page,
  namespace,
}) => {
  const values = { ...runnableSpec.chart.values, redis: { auth: { password: 'made-up-Xk2' } } };
  await namespace.createObject('gitlab', 'gitlab', { ...runnableSpec, chart: { values } });
  await ui.openPath('/');
  await expect(page.getByRole('row', { name: 'gitlab' })).toContainText('Ready');
  await namespace.patchObject('gitlab', 'gitlab', {
    spec: { domain: 'example.org', version: { version: '10.2.1' }, chart: { values: { redis: null } } },
  });
  await expect(page.getByRole('row', { name: 'gitlab' })).toContainText(/Ready.*10\.2\.1/);
  await ui.clickButton('gitlab');
  await expect(ui.getCard(undoCardTitle).getByRole('listitem')).toHaveText([/^Someone changed/]);
  await expect(ui.getCard(undoCardTitle)).not.toContainText('earlier change');
  await ui.clickButton('Undo…');
  await expect(ui.getByText('Version stays as it is now')).toBeVisible();
  await expect(ui.getByText(/redis.auth.password held a masked password/)).toBeVisible();
  await ui.save();
  expect(await namespace.getSpec('gitlab', 'gitlab')).toMatchObject({
    domain: 'example.com',
    version: { version: '10.2.1' },
  });
  expect(await namespace.getSpec('gitlab', 'gitlab')).not.toHaveProperty('chart.values.redis');

  await namespace.patchObject('gitlab', 'gitlab', { spec: { version: { version: '19.2.1' } } });
  await expect(ui.getCard(undoCardTitle)).toContainText('Someone changed Version');
  await ui.clickButton('Undo…');
  await ui.save();
  expect(await namespace.getSpec('gitlab', 'gitlab')).toMatchObject({ version: { version: '10.2.1' } });
});

test('W34 undo does not revert an upgrade that starts during the review', async ({
  ui,
  page,
  namespace,
  allowRequestErrors,
}) => {
  allowRequestErrors(409);
  await namespace.createObject('gitlab', 'gitlab', runnableSpec, buildBehaviorMetadata('slow-migrations'));
  await ui.openInstance('gitlab');
  await expect(ui.getCard('Health')).toContainText('Up and running');
  await namespace.patchObject('gitlab', 'gitlab', { spec: { domain: 'example.org', version: { version: '19.2.1' } } });
  await expect(ui.getCard('Health')).toContainText('19.2.1');
  await ui.clickButton('Undo…');
  await expect(ui.getCard('Instance')).toContainText('10.2.0');

  await namespace.patchObject('gitlab', 'gitlab', { spec: { version: { version: '10.3.0' } } });
  await ui.saveButton.click();
  await page.getByRole('radio', { name: 'As it was before' }).check();
  await expect(page.locator('.bar-status')).toContainText('which Undo never does');
  await expect(ui.saveButton).toBeDisabled();
  await page.getByRole('radio', { name: 'As it is now' }).check();
  await ui.save();
  expect(await namespace.getSpec('gitlab', 'gitlab')).toMatchObject({
    domain: 'example.com',
    version: { version: '10.3.0' },
  });
});

test('W34 undo recreates removed add-ons and removes them again, and a recreated instance has no history', async ({
  ui,
  page,
  namespace,
}) => {
  await createSecrets(namespace);
  await createIgnoredInstanceWithAddons(namespace);
  await ui.openInstance('gitlab', '/edit?section=siphon');
  await page.getByRole('switch', { name: 'Run Siphon' }).click();
  await ui.reviewAndSave();
  await expect(ui.getCard(undoCardTitle)).toContainText(/You removed (Siphon|Orbit) and removed (Siphon|Orbit)\./);
  await ui.clickButton('Undo…');
  await expect(ui.getByText(/Siphon is created again .* does not restore its data/)).toBeVisible();
  await ui.save();
  expect(await namespace.getSpec('siphon', 'gitlab-siphon')).toMatchObject(buildSiphonSpec('gitlab'));
  expect(await namespace.getSpec('orbit', 'gitlab-orbit')).toMatchObject(buildOrbitSpec('gitlab'));

  await expect(ui.getCard(undoCardTitle)).toContainText('You added');
  await expect(ui.getCard(undoCardTitle)).not.toContainText('earlier change');
  await ui.clickButton('Undo…');
  await ui.save();
  await expect.poll(() => namespace.listNames('siphon')).toEqual([]);
  expect(await namespace.listNames('orbit')).toEqual([]);

  await namespace.forceDelete('gitlab', 'gitlab');
  await namespace.createObject(
    'gitlab',
    'gitlab',
    { ...completeSpec, domain: 'reborn.example' },
    buildBehaviorMetadata('ignore'),
  );
  await expect(ui.getByText('reborn.example')).toBeVisible();
  await expect(ui.getCard(undoCardTitle)).toBeHidden();
});
