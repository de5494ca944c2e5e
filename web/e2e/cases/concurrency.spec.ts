// Concurrent writers and multiple tabs.
import { createSecrets } from '../support/sample-objects';
import {
  buildBehaviorMetadata,
  buildOrbitSpec,
  buildSiphonSpec,
  completeSpec,
  minimalSpec,
  runnableSpec,
} from '../support/specs';
import { expect, test } from '../support/test';
import { Ui } from '../support/ui';

test('W5 a remote change is reported and merged, and the user resolves conflicts', async ({
  ui,
  page,
  namespace,
  allowRequestErrors,
}) => {
  allowRequestErrors(409);
  await namespace.createObject('gitlab', 'gitlab', completeSpec);
  await ui.openInstance('gitlab', '/edit');
  await ui.fillFields({ '/gitlab/domain': 'mine.example', '/gitlab/version/version': '10.2.1' });

  await namespace.patchObject('gitlab', 'gitlab', {
    spec: { domain: 'theirs.example', version: { version: '10.3.0' }, redis: { host: 'their-redis' } },
  });
  await expect(ui.getByText('This instance has changed since you started editing')).toBeVisible();
  await expect(ui.getInput('/gitlab/domain')).toHaveValue('mine.example');

  await ui.openReview();
  await expect(ui.getCard('Merged from the cluster')).toContainText('their-redis');
  await page.getByRole('radio', { name: 'Your draft mine.example' }).check();
  await expect(page.getByRole('radio', { name: 'In the cluster theirs.example' })).toBeVisible();
  await expect(ui.saveButton).toBeDisabled();
  await page.getByRole('radio', { name: 'In the cluster 10.3.0' }).check();

  // A second remote change arrives between the review and the write.
  await expect(ui.saveButton).toBeEnabled();
  await namespace.patchObject('gitlab', 'gitlab', { spec: { edition: 'ce' } });
  await ui.saveButton.click();
  await expect(ui.getByText('Another change was saved first')).toBeVisible();
  await expect(ui.getCard('Merged from the cluster')).toContainText('Edition');
  await ui.save();

  const merged = { domain: 'mine.example', edition: 'ce', version: { type: 'Static', version: '10.3.0' } };
  expect(await namespace.getSpec('gitlab', 'gitlab')).toEqual({
    ...completeSpec,
    ...merged,
    redis: { ...completeSpec.redis, host: 'their-redis' },
  });
});

test('W6 status updates and a new orbitRef cause no notice, conflict or loss of focus', async ({
  ui,
  page,
  bridge,
  request,
  namespace,
  allowRequestErrors,
}) => {
  allowRequestErrors(409);
  await createSecrets(namespace);
  await namespace.createObject('gitlab', 'gitlab', completeSpec, buildBehaviorMetadata('ignore'));
  await namespace.createObject('siphon', 'gitlab-siphon', buildSiphonSpec('gitlab'));
  await namespace.createObject('orbit', 'gitlab-orbit', buildOrbitSpec('gitlab'));
  const orbitUrl = `${bridge.url}/api/v1/namespaces/${namespace.name}/gitlabs/gitlab/orbit`;
  const saveOrbit = async () =>
    expect(await request.put(orbitUrl, { data: (await (await request.get(orbitUrl)).json()) as unknown })).toBeOK();

  await ui.openInstance('gitlab', '/edit');
  await ui.getInput('/gitlab/domain').clear();
  const domain = 'typed.while.busy.example';
  for (const [i, letter] of domain.split('').entries()) {
    await namespace.patchObject('gitlab', 'gitlab', { status: { phase: `Phase ${i}` } });
    if (i === 5) await saveOrbit();
    await page.keyboard.type(letter, { delay: 50 });
  }
  await expect(ui.getInput('/gitlab/domain')).toBeFocused();
  await expect(ui.getInput('/gitlab/domain')).toHaveValue(domain);
  await expect(ui.getByText(/has changed since|Merged from|saved first/)).toBeHidden();
  expect(await namespace.getObject('gitlab', 'gitlab')).toMatchObject({ metadata: { generation: 2 } });

  await ui.openReview();
  await expect(ui.saveButton).toBeEnabled();
  await expect(ui.getByText(/has changed since|Merged from|saved first/)).toBeHidden();
  // After the review, metadata.generation increases again, only because of orbitRef.
  await namespace.patchObject('gitlab', 'gitlab', { spec: { orbitRef: null } });
  await saveOrbit();
  await ui.save();
  expect(await namespace.getSpec('gitlab', 'gitlab')).toEqual({
    ...completeSpec,
    domain,
    orbitRef: { name: 'gitlab-orbit' },
  });
});

test('W9 ten tabs all load, receive updates and save', async ({ ui, context, bridge, namespace }) => {
  const tabs = [ui];
  while (tabs.length < 10) tabs.push(new Ui(await context.newPage(), bridge, namespace.name));
  for (const [i, tab] of tabs.entries()) {
    await namespace.createObject('gitlab', `gitlab-${i}`, minimalSpec, buildBehaviorMetadata('ignore'));
    await tab.openInstance(`gitlab-${i}`, '/edit');
    await tab.fillFields({ '/gitlab/domain': `tab${i}.example` });
  }
  for (const [i, tab] of tabs.entries()) {
    await tab.page.bringToFront();
    await tab.reviewAndSave();
    expect(await namespace.getSpec('gitlab', `gitlab-${i}`)).toMatchObject({ domain: `tab${i}.example` });
  }

  // The shared stream stays open after the tab that opened it closes.
  await ui.page.close();
  for (const [i, tab] of [...tabs.entries()].slice(1)) {
    await namespace.patchObject('gitlab', `gitlab-${i}`, { metadata: { labels: { seen: 'live' } } });
    await expect(tab.getCard('Details')).toContainText('seen=live');
  }
});

test('W5 an upgrade does not overwrite a concurrent upgrade', async ({ ui, page, namespace, allowRequestErrors }) => {
  allowRequestErrors(409);
  await namespace.createObject('gitlab', 'gitlab', runnableSpec);
  await ui.openInstance('gitlab', '/upgrade');
  await page.getByRole('radio', { name: '10.2.1' }).check();
  await ui.clickButton('Upgrade…');

  // Block the upgrade request until the remote change is stored.
  let releaseRequest = () => {};
  const requestReleased = new Promise<void>((resolve) => (releaseRequest = resolve));
  await page.route('**/api/v1/**/gitlabs/gitlab/upgrade', (route) => requestReleased.then(() => route.continue()));
  await ui.clickButton('Upgrade to 10.2.1');
  const remoteSpec = { version: { type: 'Static', version: '10.3.0' } };
  await namespace.patchObject('gitlab', 'gitlab', { spec: remoteSpec });
  const conflictResponse = page.waitForResponse((response) => response.status() === 409);
  releaseRequest();
  await conflictResponse;

  await expect(ui.getCard('Progress')).toContainText('Upgraded to');
  expect(await namespace.getSpec('gitlab', 'gitlab')).toMatchObject(remoteSpec);
});
