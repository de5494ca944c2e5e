import { runnableSpec } from '../support/specs';
import { expect, test } from '../support/test';

const buildCrdPath = (plural: string) =>
  `/apis/apiextensions.k8s.io/v1/customresourcedefinitions/${plural}.apps.gitlab.com`;

test.afterEach(({ cluster }) => cluster.sendCommand('crds crds/middle'));

test('W12 a new CRD field appears in the open form, and an upgrade preserves it', async ({
  ui,
  page,
  cluster,
  namespace,
}) => {
  await namespace.createObject('gitlab', 'gitlab', runnableSpec);
  await ui.openInstance('gitlab', '/edit');
  await ui.fillFields({ '/gitlab/domain': 'example.org' });

  const path = '/spec/versions/0/schema/openAPIV3Schema/properties/spec/properties';
  await cluster.sendRequest('PATCH', buildCrdPath('gitlabcores'), [
    { op: 'add', path: `${path}/smtpRelayPort`, value: { type: 'integer', maximum: 65535 } },
    { op: 'add', path: `${path}/quotas`, value: { type: 'object', additionalProperties: { type: 'integer' } } },
  ]);
  await ui.getSectionButton('Other settings').click();
  await page.getByLabel('SMTP relay port').fill('2525');
  await ui.replaceEditorText('projects: 5');
  await ui.reviewAndSave();

  await page.getByRole('link', { name: /^Upgrade/ }).click();
  await page.getByRole('radio', { name: '10.2.1' }).check();
  await ui.clickButton('Upgrade…');
  await ui.clickButton('Upgrade to 10.2.1');
  await expect(ui.getCard('Progress')).toBeVisible();
  expect(await namespace.getSpec('gitlab', 'gitlab')).toMatchObject({
    domain: 'example.org',
    smtpRelayPort: 2525,
    quotas: { projects: 5 },
    version: { version: '10.2.1' },
  });
});

test('A missing CRD is reported, and its installation is detected', async ({ ui, cluster }) => {
  await cluster.sendRequest('DELETE', buildCrdPath('gitlabcores'));
  await ui.openPath('/');
  await expect(ui.getByText('gitlabcores.apps.gitlab.com')).toBeVisible();
  await expect(ui.getByText('This cluster cannot hold instances yet')).toBeVisible();
  await cluster.sendCommand('crds crds/middle');
  await expect(ui.getByText('Create your first GitLab instance')).toBeVisible();
  await expect(ui.getByText('gitlabcores.apps.gitlab.com')).toBeHidden();
});
