// The three CRD releases, which differ in the path of the version field and in chart or GitLab versioning.
import { apiGroup } from '../support/namespace';
import { createInstanceWithAddons } from '../support/sample-objects';
import { buildBehaviorMetadata, runnableSpec } from '../support/specs';
import { expect, test } from '../support/test';

test.afterEach(({ cluster }) => cluster.sendCommand('crds crds/middle'));

const releases = [
  { crds: 'crds/earlier', host: 'hostname', versionParent: 'chart', label: 'Chart version', major: 10 },
  { crds: 'crds/middle', host: 'domain', versionParent: 'version', label: 'Chart version', major: 10 },
  { crds: 'crds/latest', host: 'domain', versionParent: 'version', label: 'GitLab version', major: 19 },
];

for (const { crds, host, versionParent, label, major } of releases) {
  test(`W12 create, edit, upgrade, diagnose and delete work on ${crds}`, async ({ ui, page, cluster, namespace }) => {
    // The form opens before the CRDs change and must update to the new schema.
    await ui.openPath('/new');
    await expect(ui.getInput('/gitlab/domain')).toBeVisible();
    await cluster.sendCommand(`crds ${crds}`);
    await ui.fillFields({ [`/gitlab/${host}`]: 'example.com', '/gitlab/name': 'gitlab' });
    if (versionParent === 'chart') await ui.getSectionButton('Chart values').click();
    await page.getByRole('textbox', { name: label, exact: true }).fill(`${major}.2.0`);
    await ui.getSectionButton('Chart values').click();
    await ui.replaceEditorText(JSON.stringify(runnableSpec.chart.values));
    await ui.reviewAndSave();

    await ui.clickButton('Edit');
    await ui.fillFields({ [`/gitlab/${host}`]: 'example.org' });
    await ui.reviewAndSave();
    await expect(ui.getCard('Health')).toContainText('Up and running');
    await expect(ui.getCard('Details')).toContainText(`${label}${major}.2.0`);

    const target = `${major}.3.0`;
    await page.getByRole('link', { name: /^Upgrade/ }).click();
    if (versionParent === 'chart') await page.getByRole('textbox', { name: label }).fill(target);
    else await page.getByRole('radiogroup', { name: label }).getByRole('radio', { name: target }).check();
    await ui.clickButton('Upgrade…');
    await ui.clickButton(`Upgrade to ${target}`);
    await expect(ui.getCard('Progress')).toContainText(`Upgraded to ${target}`);
    expect(await namespace.getSpec('gitlab', 'gitlab')).toEqual({
      [host]: 'example.org',
      edition: 'ee',
      chart: runnableSpec.chart,
      [versionParent]: { ...(versionParent === 'chart' ? runnableSpec.chart : { type: 'Static' }), version: target },
    });

    await ui.clickButton('Back to gitlab');
    await namespace.patchObject('gitlab', 'gitlab', { metadata: buildBehaviorMetadata('oom-kill', '3h') });
    await expect(ui.getCard('Health')).toContainText('ran out of memory');

    await ui.clickButton('Delete');
    await expect(page.getByRole('dialog')).toContainText('repo-data-gitlab-gitaly-0');
    await page.getByLabel('Type “gitlab” to confirm').fill('gitlab');
    await ui.clickButton('Delete instance');
    await expect.poll(() => namespace.listNames('gitlab')).toEqual([]);
  });
}

test('W23 on the latest CRDs, help comes from the schema, and replacing chartVersion needs confirmation', async ({
  ui,
  page,
  cluster,
  namespace,
}) => {
  await cluster.sendCommand('crds crds/latest');
  await ui.openPath('/new');
  await expect(ui.getField('/gitlab/version/version')).toContainText('Exact GitLab version');
  await page.getByRole('radio', { name: /^Latest release/ }).check();
  await expect(ui.getField('/gitlab/version/major')).toContainText('By default it is the one that the instance runs');

  await namespace.createObject('gitlab', 'gitlab', { ...runnableSpec, version: { chartVersion: '10.2.0' } });
  await ui.openInstance('gitlab', '/edit');
  await expect(page.getByRole('radio', { name: /^Exact chart version/ })).toBeChecked();
  await expect(page.getByRole('textbox', { name: 'Chart version' })).toHaveValue('10.2.0');

  await ui.openInstance('gitlab', '/upgrade');
  await page.getByRole('radio', { name: '19.3.0' }).check();
  await expect(ui.getButton('Upgrade…')).toBeDisabled();
  await page.getByLabel('stop following the chart version 10.2.0').check();
  await ui.clickButton('Upgrade…');
  await ui.clickButton('Upgrade to 19.3.0');
  await expect(ui.getCard('Progress')).toContainText('Upgraded to 19.3.0');
  expect(await namespace.getSpec('gitlab', 'gitlab')).toEqual({
    ...runnableSpec,
    version: { type: 'Static', version: '19.3.0' },
  });
});

test('W23 an instance with no version is not pinned by an edit or an upgrade without confirmation', async ({
  ui,
  page,
  cluster,
  namespace,
}) => {
  await cluster.sendCommand('crds crds/latest');
  const unversioned = { domain: 'example.com', edition: 'ee', chart: runnableSpec.chart };
  await namespace.createObject('gitlab', 'gitlab', unversioned, buildBehaviorMetadata('ignore'));
  await ui.openInstance('gitlab', '/edit');
  await expect(ui.getField('/gitlab/version')).toContainText('Without it the instance follows Latest');
  await expect(ui.getField('/gitlab/version').getByRole('radio', { checked: true })).toHaveCount(0);
  await ui.fillFields({ '/gitlab/domain': 'example.org' });
  await ui.reviewAndSave();
  expect(await namespace.getSpec('gitlab', 'gitlab')).toEqual({ ...unversioned, domain: 'example.org' });

  await namespace.patchObject('gitlab', 'gitlab', { status: { version: '19.2.0', upgradeVersions: ['19.3.0'] } });
  await ui.openInstance('gitlab', '/upgrade');
  await page.getByRole('radio', { name: '19.3.0' }).check();
  await expect(ui.getButton('Upgrade…')).toBeDisabled();
  await page.getByLabel(/stop following the Operator.s default version/).check();
  await expect(ui.getButton('Upgrade…')).toBeEnabled();
});

for (const [crds, isLinked] of [
  ['crds/middle', true],
  ['crds/earlier', false],
] as const) {
  test(`W10 an Orbit requires patch permission on its instance only if the CRD has orbitRef, on ${crds}`, async ({
    ui,
    page,
    bridge,
    cluster,
    namespace,
    allowRequestErrors,
  }) => {
    allowRequestErrors(403);
    await createInstanceWithAddons(namespace, 'gitlab');
    await cluster.sendCommand(`crds ${crds}`);
    await namespace.grantRole('user', [
      { apiGroups: [apiGroup], resources: ['gitlabcores', 'siphons'], verbs: ['get', 'list', 'watch'] },
      { apiGroups: [apiGroup], resources: ['orbits'], verbs: ['*'] },
    ]);
    await bridge.start({ token: await namespace.createUserToken('user') });
    await ui.openInstance('gitlab', '/edit?section=orbit');
    await expect(ui.getByText('You may not change instances')).toBeVisible();
    await expect(page.getByRole('switch', { name: 'Run Orbit' })).toBeVisible();
    await expect(page.getByText('This also changes the instance’s link')).toHaveCount(isLinked ? 1 : 0);
  });
}
