import { apiGroup, Namespace } from '../support/namespace';
import { createInstanceWithAddons } from '../support/sample-objects';
import { buildBehaviorMetadata, completeSpec, minimalSpec, runnableSpec } from '../support/specs';
import { expect, test } from '../support/test';

const allResources = ['gitlabcores', 'siphons', 'orbits'];
const buildRules = (resources: string[], ...verbs: string[]) => [{ apiGroups: [apiGroup], resources, verbs }];

test.beforeEach(({ allowRequestErrors }) => allowRequestErrors(403));

test('W10 with permissions in one namespace, its name is entered once and stored', async ({
  ui,
  page,
  bridge,
  namespace,
}) => {
  await namespace.createObject('gitlab', 'mine', minimalSpec);
  await namespace.grantRole('user', buildRules(allResources, '*'));
  await bridge.start({ token: await namespace.createUserToken('user'), namespace: 'default' });
  await ui.openPath('/');
  await expect(ui.getByText('You may not list instances in default')).toBeVisible();

  await page.getByRole('combobox', { name: 'Show namespace' }).fill(namespace.name);
  await page.getByRole('option', { name: `Use “${namespace.name}”` }).click();
  await expect(ui.getButton('mine')).toBeVisible();

  await ui.openPath('/');
  await ui.clickButton('mine');
  await ui.clickButton('Edit');
  await ui.fillFields({ '/gitlab/domain': 'example.org' });
  await ui.reviewAndSave();
  expect(await namespace.getSpec('gitlab', 'mine')).toMatchObject({ domain: 'example.org' });
});

test('W10 with read-only permissions, disabled controls show the reason, and a draft produces a manifest', async ({
  ui,
  bridge,
  cluster,
  namespace,
}) => {
  const otherNamespace = await Namespace.create(cluster, `${namespace.name}-other`);
  await otherNamespace.createObject('gitlab', 'theirs', minimalSpec);
  await namespace.createObject('gitlab', 'gitlab', minimalSpec);
  await namespace.grantRole('reader', buildRules(allResources, 'get', 'list', 'watch'));
  await bridge.start({ token: await namespace.createUserToken('reader') });

  await ui.openPath(`/instances/${otherNamespace.name}/theirs`);
  await expect(ui.getByText('You may not read this instance')).toBeVisible();
  await otherNamespace.deleteAllObjects();

  await ui.openInstance('gitlab');
  await expect(ui.getButton('Delete')).toBeDisabled();
  await expect(ui.getButton('Delete')).toHaveAccessibleDescription('You may not delete instances in this namespace.');
  await expect(ui.getCard('Events')).toContainText('You may not list events');

  await ui.clickButton('Edit');
  await ui.fillFields({ '/gitlab/domain': 'example.org' });
  await ui.openReview();
  await expect(ui.saveButton).toHaveAccessibleDescription('You may not change instances in this namespace.');
  await expect(ui.getCard('Commit it to Git instead')).toContainText('domain: example.org');
});

test('W10 without permissions for Siphons, Secrets or watch, editing works and the Siphon is unchanged', async ({
  ui,
  page,
  bridge,
  namespace,
}) => {
  await createInstanceWithAddons(namespace, 'gitlab');
  await namespace.grantRole('user', buildRules(['gitlabcores', 'orbits'], 'get', 'list', 'create', 'patch', 'delete'));
  await bridge.start({ token: await namespace.createUserToken('user') });

  await ui.openPath('/');
  await expect(ui.getByText('You may not watch instances')).toBeVisible();
  await expect(ui.getByText('You may not list Siphons')).toBeVisible();
  await ui.clickButton('gitlab');
  await expect(page.getByRole('group', { name: 'Siphon' })).toContainText('You may not read Siphons');

  await ui.clickButton('Edit');
  await ui.getSectionButton('Siphon').click();
  await expect(page.getByRole('switch', { name: 'Run Siphon' })).toBeDisabled();
  await expect(page.getByRole('switch', { name: 'Run Siphon' })).toHaveAccessibleDescription(
    /You may not read Siphons/,
  );
  await ui.getSectionButton('Dependencies').click();
  await ui.getInput('/gitlab/redis/passwordSecretRef').click();
  await expect(ui.getField('/gitlab/redis')).toContainText('You may not list Secrets here');
  await ui.fillFields({ '/gitlab/redis/passwordSecretRef': 'typed' });
  await ui.reviewAndSave();

  expect(await namespace.getSpec('gitlab', 'gitlab')).toMatchObject({
    redis: { ...completeSpec.redis, passwordSecretRef: { name: 'typed' } },
  });
  expect(await namespace.getObject('siphon', 'gitlab-siphon')).toMatchObject({ metadata: { generation: 1 } });
});

test('W10 with a Role limited to one instance, it can be opened by name, saved, polled, upgraded and deleted', async ({
  ui,
  page,
  bridge,
  namespace,
}) => {
  await namespace.createObject('gitlab', 'mine', runnableSpec);
  await namespace.grantRole('user', [
    { apiGroups: [apiGroup], resources: ['gitlabcores'], verbs: ['*'], resourceNames: ['mine'] },
  ]);
  await bridge.start({ token: await namespace.createUserToken('user') });
  await ui.openPath('/');
  await page.getByLabel('Name of an instance').fill('mine');
  await page.keyboard.press('Enter');
  await expect(ui.getCard('Health')).toContainText('Up and running');

  await namespace.patchObject('gitlab', 'mine', { metadata: buildBehaviorMetadata('ignore') });
  await ui.clickButton('Edit');
  await ui.fillFields({ '/gitlab/domain': 'example.org' });
  await ui.reviewAndSave();
  await expect(ui.getCard('Health')).toContainText('has not responded');
  await namespace.patchObject('gitlab', 'mine', { metadata: buildBehaviorMetadata(null) });
  await expect(ui.getCard('Health')).toContainText('Up and running');

  await ui.openInstance('mine', '/upgrade');
  await page.getByRole('radio', { name: '10.2.2' }).check();
  await ui.clickButton('Upgrade…');
  await ui.clickButton('Upgrade to 10.2.2');
  await expect(ui.getCard('Progress')).toContainText('Upgraded to 10.2.2');

  const permissionsResponse = page.waitForResponse(/permissions\?name=mine/);
  await ui.openInstance('mine');
  await permissionsResponse;
  await ui.clickButton('Delete');
  await page.getByRole('dialog').getByRole('textbox').fill('mine');
  await page
    .getByRole('dialog')
    .getByRole('button', { name: /^Delete/ })
    .click();
  await expect(page.getByLabel('Name of an instance')).toBeVisible();
});
