// Scenarios that visit every screen in its empty, populated and error states, for layout tests and screenshots.
import { expect } from '@playwright/test';
import { visitRolloutAndUndoScreens } from './rollout-scenario';
import { apiGroup, type Namespace } from './namespace';
import { createInstanceWithAddons, createSecrets } from './sample-objects';
import { buildBehaviorMetadata, buildSiphonSpec, buildUniqueEndpoints, completeSpec, minimalSpec } from './specs';
import type { ScenarioContext } from './scenario-context';

async function createSampleInstances(namespace: Namespace) {
  await createSecrets(namespace);
  const values = {
    global: { time_zone: 'Europe/Amsterdam', email: { from: 'gitlab@example.com' } },
    gitlab: { webservice: { minReplicas: 3 } },
  };
  await createInstanceWithAddons(
    namespace,
    'production',
    { version: { version: '10.4.0' }, chart: { values } },
    { labels: { tier: 'production' } },
  );
  const postgresqlWithMissingSecret = {
    host: 'staging.databases.svc',
    passwordSecretRef: { name: 'staging-postgresql', key: 'password' },
  };
  await namespace.createObject(
    'gitlab',
    'staging',
    { ...completeSpec, ...buildUniqueEndpoints('staging'), postgresql: postgresqlWithMissingSecret },
    buildBehaviorMetadata('', '25m'),
  );
  await namespace.createObject(
    'gitlab',
    'support',
    { ...completeSpec, ...buildUniqueEndpoints('support') },
    buildBehaviorMetadata('oom-kill', '3h'),
  );
  await namespace.createObject('gitlab', 'research', {
    domain: 'research.example.org',
    edition: 'ce',
    version: { type: 'Latest' },
  });
  const fluxMetadata = {
    labels: { 'kustomize.toolkit.fluxcd.io/name': 'apps', 'kustomize.toolkit.fluxcd.io/namespace': 'flux-system' },
  };
  await namespace.createObject(
    'gitlab',
    'partners',
    { ...completeSpec, ...buildUniqueEndpoints('partners') },
    fluxMetadata,
  );
  await namespace.createObject(
    'gitlab',
    'sandbox',
    { ...minimalSpec, domain: 'sandbox.example.com' },
    buildBehaviorMetadata('ignore'),
  );
  await namespace.createObject('siphon', 'retired-siphon', buildSiphonSpec('retired'));
}

async function visitCreateScreens({ ui, namespace, onScreen }: ScenarioContext) {
  await ui.openPath('/');
  await expect(ui.getByText('Create your first GitLab instance')).toBeVisible();
  await onScreen('list-empty');
  await createSecrets(namespace);
  await ui.clickButton('New instance');
  await expect(ui.getInput('/gitlab/name')).toBeVisible();
  await onScreen('form-empty');

  await ui.fillFields({
    '/gitlab/name': 'gitlab',
    '/gitlab/domain': 'example.com',
    '/gitlab/version/version': '10.2.0',
  });
  await ui.getSectionButton('Dependencies').click();
  await ui.fillFields({
    '/gitlab/postgresql/host': 'postgresql.databases.svc',
    '/gitlab/redis/host': 'valkey.databases.svc',
  });
  await ui.selectSecret('/gitlab/postgresql/passwordSecretRef', 'postgresql');
  await ui.fillFields({ '/gitlab/redis/passwordSecretRef': 'redis-password' });
  await ui.clickButton('Review');
  await expect(ui.getByText('1 field to correct')).toBeVisible();
  await ui.getInput('/gitlab/objectStorage/connectionSecretRef').click();
  await onScreen('form-dependencies');
  await ui.getField('/gitlab/redis/passwordSecretRef').getByRole('combobox').last().fill('password');

  await ui.getSectionButton('Networking').click();
  await ui.page.getByRole('radio', { name: /Existing Gateway Attach/ }).check();
  await ui.fillFields({ '/gitlab/networking/gateway/name': 'shared' });
  await onScreen('form-networking');
  await ui.getSectionButton('Trusted CAs').click();
  await ui.clickButton('Add to Certificate authorities');
  await ui.clickButton('Add to Keys');
  await onScreen('form-certificates');
  await ui.getSectionButton('Components').click();
  await ui.page.getByRole('switch', { name: 'Container registry' }).click();
  await onScreen('form-components');
  await ui.page.getByRole('switch', { name: 'Container registry' }).click();
  await ui.getSectionButton('Orbit').click();
  await ui.page.getByRole('switch', { name: 'Run Orbit' }).click();
  await onScreen('form-orbit');
  await ui.getSectionButton('Siphon').click();
  await onScreen('form-siphon');
  await ui.page.getByRole('switch', { name: 'Run Siphon' }).click();
  await ui.getSectionButton('Chart values').click();
  await ui.replaceEditorText('# For new users\nglobal:\n  time_zone: "Europe/Amsterdam"\n');
  await onScreen('form-values');
  await ui.clickButton('YAML');
  await expect(ui.editor).toContainText('GitLabCore');
  await onScreen('yaml');
  await ui.openReview();
  await ui.clickButton('Show the manifest');
  await onScreen('review-create');
}

async function visitReadOnlyScreens({ ui, namespace, onScreen }: ScenarioContext) {
  await createSampleInstances(namespace);
  await ui.openPath('/');
  await expect(ui.page.getByRole('row', { name: 'production' })).toContainText(/Siphon: Ready.*Orbit: Ready/);
  await onScreen('list');
  await ui.page.getByRole('combobox', { name: 'Show namespace' }).click();
  await ui.page.getByRole('option', { name: 'New namespace…' }).click();
  await onScreen('new-namespace');
  for (const name of ['staging', 'support', 'sandbox', 'partners', 'production']) {
    await ui.openInstance(name);
    await expect(ui.getCard('Events')).toContainText(/ago|just now|No recent events/);
    await expect(ui.getCard('Checks')).not.toContainText('Loading');
    if (name !== 'sandbox') await expect(ui.getCard('Health')).toContainText('Workloads');
    if (name === 'staging') await ui.page.getByRole('button', { name: /^Conditions/ }).click();
    await onScreen(`instance-${name}`);
  }
  await ui.clickButton('Manifest');
  await expect(ui.getButton('Download')).toBeVisible();
  await onScreen('manifest');
  await ui.clickButton('Close');
  await ui.clickButton('Delete');
  await onScreen('delete');
  await ui.openPath('/no/such/page');
  await expect(ui.getByText('There is nothing at this address')).toBeVisible();
  await onScreen('unknown-page');
  await ui.openPath('/docs');
  await expect(ui.page.getByRole('heading', { name: 'Bridge API' })).toBeVisible();
  await onScreen('api-reference');
}

async function visitUpgradeAndEditScreens({ ui, namespace, bridge, onScreen }: ScenarioContext) {
  await createSecrets(namespace);
  await createInstanceWithAddons(namespace, 'production', {}, buildBehaviorMetadata('fail-migrations'));
  await ui.openInstance('production', '/upgrade');
  await ui.page.getByRole('radio', { name: '10.3.0' }).check();
  await onScreen('upgrade-choose');
  await ui.clickButton('Upgrade…');
  await onScreen('upgrade-confirm');
  await ui.clickButton('Upgrade to 10.3.0');
  await expect(ui.getByText('Its log names the migration')).toBeVisible();
  await onScreen('upgrade-failed');
  await namespace.patchObject('gitlab', 'production', { metadata: buildBehaviorMetadata(null) });
  await expect(ui.getByText('Upgraded to 10.3.0')).toBeVisible();
  await onScreen('upgrade-done');

  await ui.openInstance('production', '/edit');
  await ui.fillFields({ '/gitlab/domain': 'example.org' });
  await ui.clickButton('Add to Labels');
  await ui.page.getByLabel('Key 1').fill('tier');
  await ui.page.getByLabel('Value 1').fill('production');
  await namespace.patchObject('gitlab', 'production', {
    spec: { domain: 'example.net', redis: { host: 'valkey.cache.svc' } },
  });
  await expect(ui.getByText('This instance has changed since you started editing')).toBeVisible();
  await onScreen('form-changed');
  await ui.openReview();
  await expect(ui.getCard('Checks')).toContainText('passed');
  await expect(ui.saveButton.locator('.spin')).toBeHidden();
  await onScreen('review-conflict');
  await ui.clickButton('Back to editing');
  await bridge.stop();
  await expect(ui.getByText('Bridge is not running')).toBeVisible();
  await onScreen('outage');
}

async function visitErrorScreens({ ui, namespace, bridge, onScreen }: ScenarioContext) {
  await namespace.createObject('gitlab', 'gitlab', {
    ...completeSpec,
    chart: { values: { redis: { auth: { password: 'stored' } } } },
  });
  await namespace.createObject('siphon', 'gitlab-siphon', buildSiphonSpec('gitlab'));
  await ui.openInstance('gitlab', '/duplicate');
  await ui.fillFields({ '/gitlab/name': 'copy' });
  await ui.openReview();
  const allowCreate = await namespace.denyCreate('siphon', 'copy-siphon', buildSiphonSpec('probe'));
  await ui.saveButton.click();
  await expect(ui.getByText('Saving stopped at Siphon')).toBeVisible();
  await onScreen('review-stopped');
  await allowCreate();

  await ui.openInstance('gitlab', '/edit?view=yaml');
  await ui.replaceEditorText('kind: GitLabCore\nspec:\n  domian: example.com\n  redis: {host: 7}\n');
  await expect(ui.getCard('YAML').getByRole('alert')).toContainText('to correct');
  await onScreen('yaml-errors');
  await ui.clickButton('Form');
  await ui.getSectionButton('Other settings').click();
  await expect(ui.editor).toBeVisible();
  await onScreen('form-unknown-field');
  await ui.openInstance('gone');
  await expect(ui.getByText('There is no such instance')).toBeVisible();
  await onScreen('instance-gone');

  await namespace.grantRole('reader', [{ apiGroups: [apiGroup], resources: ['gitlabcores'], verbs: ['get', 'list'] }]);
  await bridge.start({ token: await namespace.createUserToken('reader') });
  await ui.openPath('/');
  await expect(ui.getByText('You may not watch instances')).toBeVisible();
  await onScreen('list-limited');
  await ui.openInstance('gitlab');
  await expect(ui.getButton('Delete')).toBeDisabled();
  await ui.getButton('Delete').focus();
  await onScreen('instance-limited');

  await bridge.start({ token: 'expired' });
  await ui.openPath('/');
  await expect(ui.getByText('Your credential has expired')).toBeVisible();
  await onScreen('credential-expired');
}

/** Each scenario, with the request errors that it is expected to cause. */
export const scenarios = [
  { name: 'create', visitScreens: visitCreateScreens, expectedErrors: [] },
  { name: 'read-only', visitScreens: visitReadOnlyScreens, expectedErrors: [] },
  { name: 'upgrade-and-edit', visitScreens: visitUpgradeAndEditScreens, expectedErrors: ['net::'] },
  { name: 'rollout-and-undo', visitScreens: visitRolloutAndUndoScreens, expectedErrors: [] },
  { name: 'error', visitScreens: visitErrorScreens, expectedErrors: ['net::', 401, 403, 404, 422] },
] as const;
