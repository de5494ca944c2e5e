// How the form handles alternatives, switches, Secret references and pasted YAML.
import { apiGroup } from '../support/namespace';
import { createIgnoredInstance, createIgnoredInstanceWithAddons } from '../support/ignored-objects';
import { completeSpec } from '../support/specs';
import { expect, test } from '../support/test';

const choices = [
  { section: 'Networking', choice: /^Existing Gateway Attach/, field: '/gitlab/networking/gateway/name' },
  { section: 'Trusted CAs', choice: /^From a ConfigMap/, field: '/gitlab/certificates/customCAs/0/configMap' },
  { section: 'Basics', choice: /^From a ConfigMap/, field: '/gitlab/version/versionRef/name' },
];
const specWithAlternatives = {
  networking: { gatewayClass: { name: 'envoy' } },
  certificates: { customCAs: [{ secret: 'ca' }] },
};

for (const { section, choice, field } of choices) {
  test(`W17 an empty alternative in ${section} is an error at its field`, async ({ ui, page, namespace }) => {
    await createIgnoredInstance(namespace, specWithAlternatives);
    await ui.openInstance('gitlab', '/edit');
    await ui.getSectionButton(section).click();
    await page.getByRole('radio', { name: choice }).check();
    await ui.getSectionButton('Dependencies').click();
    await ui.clickButton('Review');
    await expect(ui.getField(field).getByRole('alert')).toHaveText('Required.');
    await expect(ui.getInput(field)).toBeFocused();
  });
}

test('W17 clearing the field of a stored alternative does not remove it', async ({ ui, namespace }) => {
  await createIgnoredInstance(namespace, specWithAlternatives);
  await ui.openInstance('gitlab', '/edit?section=networking');
  await ui.fillFields({ '/gitlab/networking/gatewayClass/name': '' });
  await ui.clickButton('Review');
  await expect(ui.getField('/gitlab/networking/gatewayClass/name').getByRole('alert')).toHaveText('Required.');
});

test('W17 disabling and re-enabling Siphon preserves Orbit', async ({ ui, page, namespace }) => {
  await createIgnoredInstanceWithAddons(namespace);
  await ui.openInstance('gitlab', '/edit?section=siphon');
  for (const isChecked of [false, true]) await page.getByRole('switch', { name: 'Run Siphon' }).setChecked(isChecked);
  await expect(ui.getByText('No changes')).toBeVisible();
});

test('W17 a disabled component does not block the review, and preserves its field values', async ({
  ui,
  page,
  namespace,
}) => {
  await createIgnoredInstance(namespace);
  await ui.openInstance('gitlab', '/edit');
  await ui.fillFields({ '/gitlab/domain': 'example.org' });
  await ui.getSectionButton('Components').click();
  const registry = page.getByRole('switch', { name: 'Container registry' });
  const host = '/gitlab/components/registry/database/host';
  await registry.click();
  await ui.fillFields({ [host]: 'half.filled' });
  for (const isChecked of [false, true]) await registry.setChecked(isChecked);
  await expect(ui.getInput(host)).toHaveValue('half.filled');
  await registry.click();
  await ui.reviewAndSave();
  expect(await namespace.getSpec('gitlab', 'gitlab')).toEqual({ ...completeSpec, domain: 'example.org' });
});

test('W18 a password entered as a Secret name is neither displayed in a message nor sent in a URL', async ({
  ui,
  page,
  bridge,
  namespace,
  allowRequestErrors,
}) => {
  allowRequestErrors(403, 422);
  await createIgnoredInstance(namespace);
  // The UI requests a Secret by name only if the user has get but not list permission on Secrets.
  await namespace.grantRole('user', [
    { apiGroups: [apiGroup], resources: ['*'], verbs: ['*'] },
    { apiGroups: [''], resources: ['secrets'], verbs: ['get'] },
  ]);
  const urls: string[] = [];
  page.on('request', (request) => urls.push(request.url()));
  const redis = '/gitlab/redis/passwordSecretRef';
  const postgresql = '/gitlab/postgresql/passwordSecretRef';

  for (const token of [await namespace.createUserToken('user'), undefined]) {
    await page.goto('about:blank');
    await bridge.start({ token });
    await ui.openInstance('gitlab', '/edit?section=dependencies');
    await ui.fillFields({ [redis]: 'Tr0ub4dor&3', [postgresql]: `later-${String(Boolean(token))}` });
    await expect(ui.getField(postgresql)).toContainText('There is no Secret “later-');
    await expect(ui.getField(redis).getByRole('alert')).toContainText('It names a Secret');
    await expect(page.getByRole('main')).not.toContainText('Tr0ub4dor');
    expect(urls.filter((url) => url.includes('Tr0ub4dor'))).toEqual([]);
  }
  await expect(ui.getField(redis).locator('label')).toHaveText('Password (from a Secret)');
});

test('W18 an invalid stored Secret name fails a check whose message omits the name', async ({ ui, namespace }) => {
  await createIgnoredInstance(namespace, {
    redis: { host: 'cache', passwordSecretRef: { name: 'Tr0ub4dor&3', key: 'password' } },
  });
  await ui.openInstance('gitlab');
  await expect(ui.getCard('Checks')).toContainText('Redis or Valkey › Password');
  await expect(ui.getCard('Checks')).not.toContainText('Tr0ub4dor');
});

test('W18 whitespace around a host, name or key is trimmed, and inner whitespace is preserved', async ({
  ui,
  page,
  namespace,
}) => {
  await createIgnoredInstance(namespace);
  await namespace.createSecret('backups', 'password');
  await ui.openInstance('gitlab', '/edit?section=dependencies');
  await ui.fillFields({ '/gitlab/redis/host': ' cache.svc ', '/gitlab/redis/passwordSecretRef': ' cache ' });
  await ui.getField('/gitlab/redis').getByLabel('Password: key').fill(' auth ');
  await ui.getSectionButton('Components').click();
  await page.getByRole('switch', { name: 'Toolbox' }).click();
  await ui.getInput('/gitlab/components/toolbox/backups/schedule').pressSequentially('0 1 * * * ');
  await ui.selectSecret('/gitlab/components/toolbox/backups/storage/secretRef', 'backups');
  await ui.reviewAndSave();
  expect(await namespace.getSpec('gitlab', 'gitlab')).toMatchObject({
    redis: { host: 'cache.svc', passwordSecretRef: { name: 'cache', key: 'auth' } },
    components: { toolbox: { backups: { schedule: '0 1 * * *' } } },
  });
});

test('W7 an error in a long values file reports its line number', async ({ ui, page, namespace }) => {
  await createIgnoredInstance(namespace);
  const filler = Array.from({ length: 400 }, (_, i) => `setting${i}: ${i}\n`).join('');
  const values = `${filler}global:\n  psql:\n    password: hunter2\n`;
  for (const screen of ['/edit?section=values', '/edit?view=yaml']) {
    await ui.openInstance('gitlab', screen);
    await ui.replaceEditorText(values);
    await expect(page.getByRole('alert')).toContainText(/Line 403, .*global.psql.password/);
  }
  await ui.replaceEditorText('kind: GitLabCore\nspec:\n  edition: ee\n  domain: Not A Domain\n');
  await expect(page.getByRole('alert')).toContainText('Line 4, Domain');
});

test('W19 ignored fields of a pasted manifest are reported, and an invalid manifest is rejected', async ({
  ui,
  page,
  namespace,
  allowRequestErrors,
}) => {
  allowRequestErrors(400, 422);
  await createIgnoredInstance(namespace);
  await ui.openInstance('gitlab', '/edit?view=yaml');
  await ui.replaceEditorText(
    'kind: Siphon\nmetadata: {name: my-cdc, namespace: elsewhere}\nspec: {gitlabRef: {name: other}}\n',
  );
  for (const ignoredField of [/name/, /namespace/, /gitlabRef/])
    await expect(ui.getCard('YAML').getByRole('status')).toContainText(ignoredField);
  for (const [text, expectedError] of [
    ['apiVersion: apps.gitlab.com/v1beta1\nkind: GitLabCore\n', 'v1beta1'],
    ['kind: GitLabCore\nmetadata: {lables: {a: b}}\n', 'lables'],
  ] as const) {
    await ui.replaceEditorText(text);
    await expect(page.getByRole('alert')).toContainText(expectedError);
  }
});

test('W19 a stored duplicate draft reports that its source changed, and can be copied again', async ({
  ui,
  namespace,
}) => {
  await createIgnoredInstance(namespace);
  await ui.openInstance('gitlab', '/duplicate');
  await ui.fillFields({ '/gitlab/name': 'copy' });
  await ui.clickButton('Instances');
  await namespace.patchObject('gitlab', 'gitlab', { spec: { domain: 'newer.example' } });
  await ui.clickButton('Continue editing');
  await expect(ui.getByText('copied from an earlier state of gitlab')).toBeVisible();
  await expect(ui.getInput('/gitlab/name')).toHaveValue('copy');
  await ui.clickButton('Copy it again');
  await expect(ui.getInput('/gitlab/domain')).toHaveValue('newer.example');
  await expect(ui.getByText('copied from an earlier state')).toBeHidden();
});

test('W19 a duplicate lists the add-ons that the user cannot read', async ({
  ui,
  page,
  bridge,
  namespace,
  allowRequestErrors,
}) => {
  allowRequestErrors(403);
  await createIgnoredInstanceWithAddons(namespace);
  await namespace.grantRole('user', [{ apiGroups: [apiGroup], resources: ['gitlabcores', 'siphons'], verbs: ['*'] }]);
  await bridge.start({ token: await namespace.createUserToken('user') });
  await ui.openInstance('gitlab', '/duplicate');
  await expect(page.getByRole('status').filter({ hasText: 'A copy of gitlab' })).toContainText('Orbit');
});

test('W19 the editor, the discard dialog and a stored draft show the namespace', async ({ ui, page, namespace }) => {
  await createIgnoredInstance(namespace);
  await ui.openInstance('gitlab', '/edit');
  await ui.fillFields({ '/gitlab/domain': 'example.org' });
  await ui.clickButton('Discard');
  await expect(page.getByRole('dialog')).toContainText(`gitlab in the namespace ${namespace.name}`);
  await ui.clickButton('Keep editing');
  await ui.clickButton('Instances');
  await expect(ui.getByText(`Your draft of gitlab in the namespace ${namespace.name}`)).toBeVisible();
});
