import { apiGroup } from '../support/namespace';
import { minimalSpec } from '../support/specs';
import { expect, test } from '../support/test';

const fullAccessRules = [{ apiGroups: [apiGroup], resources: ['gitlabcores', 'siphons', 'orbits'], verbs: ['*'] }];

test('W8 a draft persists across a reload, navigation, restarts and an expired credential', async ({
  ui,
  page,
  bridge,
  cluster,
  namespace,
  allowRequestErrors,
}) => {
  allowRequestErrors('net::', 401, 403, 502, 503);
  await namespace.createObject('gitlab', 'gitlab', minimalSpec);
  for (const user of ['first', 'second', 'third']) await namespace.grantRole(user, fullAccessRules);
  await bridge.start({ token: await namespace.createUserToken('first') });
  await ui.openInstance('gitlab', '/edit');
  const domain = ui.getInput('/gitlab/domain');
  await domain.click();
  await domain.fill('draft.example');
  const expectDraftRecovered = async () => {
    await expect(page.getByRole('banner').getByText('Live', { exact: true })).toBeVisible({ timeout: 30_000 });
    await expect(domain).toHaveValue('draft.example');
  };

  await test.step('a reload requires confirmation and preserves the draft', async () => {
    const [dialog] = await Promise.all([page.waitForEvent('dialog'), page.reload()]);
    expect(dialog.type()).toBe('beforeunload');
    await expectDraftRecovered();
  });

  await test.step('the instance page links to the draft', async () => {
    await ui.clickButton('gitlab');
    await ui.clickButton('Continue editing');
    await expectDraftRecovered();
  });

  await test.step('Bridge restarts', async () => {
    await bridge.stop();
    await expect(ui.getByText('Bridge is not running')).toBeVisible();
    await bridge.start({ token: await namespace.createUserToken('second') });
    await expectDraftRecovered();
  });

  await test.step('the credential expires, and is renewed in the kubeconfig', async () => {
    await namespace.revokeUserToken('second');
    await expect(async () => {
      await namespace.patchObject('gitlab', 'gitlab', { metadata: { annotations: { nudge: String(Date.now()) } } });
      await expect(ui.getByText('Your credential has expired')).toBeVisible({ timeout: 1000 });
    }).toPass({ timeout: 60_000 });
    bridge.writeKubeconfig({ token: await namespace.createUserToken('third') });
    await expectDraftRecovered();
  });

  await test.step('the cluster restarts', async () => {
    await cluster.sendCommand('kill');
    await expect(ui.getByText('The cluster is not responding')).toBeVisible();
    await cluster.sendCommand('start');
    await expectDraftRecovered();
  });

  await ui.reviewAndSave();
  expect(await namespace.getSpec('gitlab', 'gitlab')).toMatchObject({ domain: 'draft.example' });
});

test('W13 a tab writes nothing to another cluster on the same port, and drafts are stored per context', async ({
  ui,
  page,
  bridge,
  namespace,
  allowRequestErrors,
}) => {
  allowRequestErrors('net::', 412);
  await namespace.createObject('gitlab', 'gitlab', minimalSpec);
  await ui.openInstance('gitlab', '/edit');
  await ui.fillFields({ '/gitlab/domain': 'for-eu-west.example' });
  await ui.openReview();
  await expect(ui.saveButton).toBeEnabled();

  // Another context of the same API server is the worst case: a misdirected write would succeed.
  await bridge.start({ context: 'us-east' });
  await expect(ui.getByText('Bridge now serves another cluster')).toBeVisible();
  await ui.saveButton.click();
  await expect(ui.getByText('Saving stopped')).toBeVisible();
  expect(await namespace.getSpec('gitlab', 'gitlab')).toEqual(minimalSpec);

  await page.reload();
  await expect(page.getByRole('banner')).toContainText('us-east');
  await expect(ui.getInput('/gitlab/domain')).toHaveValue('example.com');

  await bridge.start({ context: 'eu-west' });
  await page.reload();
  await expect(ui.getInput('/gitlab/domain')).toHaveValue('for-eu-west.example');
});
