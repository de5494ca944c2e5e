// A save changes what the user changed, and nothing else.
import type { Page } from '@playwright/test';
import { buildSiphonSpec, completeSpec, minimalSpec } from '../support/specs';
import { expect, test } from '../support/test';

function waitForApplyBody(page: Page) {
  const write = page.waitForRequest((request) => request.method() !== 'GET' && request.url().includes('/apply'));
  return write.then((request) => (request.postDataJSON() as { gitlab: unknown }).gitlab);
}

test('W1 editing one field preserves unknown values, labels and a masked password', async ({ ui, page, namespace }) => {
  const values = { unheard: { of: [1, { a: null }], empty: {} }, postgresql: { auth: { password: 'hunter2-stored' } } };
  const metadata = { labels: { tier: 'prod', 'example.com/owner': '' }, annotations: { note: 'kept' } };
  const spec = { ...completeSpec, chart: { values } };
  await namespace.createObject('gitlab', 'gitlab', spec, metadata);
  await namespace.createObject('siphon', 'gitlab-siphon', buildSiphonSpec('gitlab'));

  await ui.openInstance('gitlab', '/edit?section=values');
  await expect(ui.editor).toContainText('<hidden-by-bridge>');
  await ui.getSectionButton('Basics').click();
  await ui.fillFields({ '/gitlab/domain': 'example.org' });
  await ui.openReview();
  await expect(page.getByRole('term')).toHaveText(['Domain']);
  await ui.clickButton('Show the manifest');
  await expect(page.locator('body')).not.toContainText('hunter2');
  await ui.save();

  expect(await namespace.getSpec('gitlab', 'gitlab')).toEqual({ ...spec, domain: 'example.org' });
  expect(await namespace.getObject('gitlab', 'gitlab')).toMatchObject({ metadata });
  expect(await namespace.getObject('siphon', 'gitlab-siphon')).toMatchObject({ metadata: { generation: 1 } });
});

test('W2 opening the YAML view changes nothing, and form and YAML send the same body', async ({
  ui,
  page,
  namespace,
}) => {
  await namespace.createObject(
    'gitlab',
    'stored',
    { ...completeSpec, chart: { values: { a: {}, b: null, c: 'on' } } },
    { labels: { tier: 'prod' } },
  );
  await ui.openInstance('stored', '/edit');
  await ui.clickButton('YAML');
  await expect(ui.editor).toContainText('kind: GitLabCore');
  // An edit makes the server parse the whole YAML document.
  await ui.editor.click();
  await page.keyboard.press('ControlOrMeta+Home');
  await page.keyboard.type('# a comment\n');
  await ui.clickButton('Form');
  await expect(ui.getInput('/gitlab/domain')).toHaveValue('example.com');
  await expect(ui.getByText('No changes')).toBeVisible();
  await expect(ui.getButton('Review')).toBeDisabled();

  await ui.openPath('/new');
  await ui.fillFields({ '/gitlab/name': 'twin', '/gitlab/domain': 'example.com', '/gitlab/version/version': '10.2.0' });
  const [fromForm] = await Promise.all([waitForApplyBody(page), ui.reviewAndSave()]);
  await namespace.forceDelete('gitlab', 'twin');

  await ui.openPath('/new?view=yaml');
  await ui.replaceEditorText(
    'kind: GitLabCore\nmetadata: {name: twin}\nspec:\n  domain: example.com\n  version: {version: 10.2.0}\n',
  );
  const [fromYaml] = await Promise.all([waitForApplyBody(page), ui.reviewAndSave()]);
  expect(fromForm).toEqual({ name: 'twin', domain: 'example.com', version: { version: '10.2.0' } });
  expect(fromYaml).toEqual(fromForm);
});

test('W3 a cleared group is omitted, stored empty values are preserved, and defaults are placeholders', async ({
  ui,
  page,
  namespace,
}) => {
  const spec = { ...minimalSpec, upgrade: {}, chart: { values: { empty: {}, nothing: null } } };
  await namespace.createObject('gitlab', 'gitlab', spec);
  await ui.openInstance('gitlab', '/edit');
  await ui.fillFields({ '/gitlab/domain': 'example.org' });
  await ui.clickButton('Set up Upgrade behavior');
  for (const label of ['Yes', 'Not set'])
    await ui.getInput('/gitlab/upgrade/skipBatchedMigrationCheck').selectOption({ label });
  await ui.clickButton('Add to Labels');

  await ui.getSectionButton('Dependencies').click();
  for (const text of ['pg', ''])
    await ui.fillFields({ '/gitlab/postgresql/host': text, '/gitlab/postgresql/passwordSecretRef': text });
  await ui.getSectionButton('Networking').click();
  for (const name of [/^Envoy Gateway/, /^No Gateway API/]) await page.getByRole('radio', { name }).check();
  await ui.getSectionButton('Trusted CAs').click();
  await ui.clickButton('Add to Certificate authorities');
  for (const text of ['ca', '']) await ui.fillFields({ '/gitlab/certificates/customCAs/0/secret': text });
  await ui.getSectionButton('Components').click();
  await page.getByRole('switch', { name: 'Container registry' }).click();
  await expect(ui.getInput('/gitlab/components/registry/database/username')).toHaveValue('');
  await expect(ui.getInput('/gitlab/components/registry/database/username')).toHaveAttribute(
    'placeholder',
    'registry (default)',
  );
  await page.getByRole('switch', { name: 'Container registry' }).click();

  const [requestBody] = await Promise.all([waitForApplyBody(page), ui.reviewAndSave()]);
  const preconditions = { uid: expect.any(String), labelsVersion: expect.any(String), generation: 1 };
  expect(requestBody).toEqual({ name: 'gitlab', ...preconditions, ...spec, domain: 'example.org' });
});

test('W4 ambiguous scalars round-trip through a save, and YAML input is parsed as kubectl parses it', async ({
  ui,
  page,
  namespace,
}) => {
  const values = {
    big: 9007199254740993n,
    round: 2000000,
    on: 'on',
    no: 'no',
    exp: '1e3',
    minor: '14.10',
    'prometheus.io/scrape': 'true',
  };
  await namespace.createObject('gitlab', 'gitlab', { ...minimalSpec, chart: { values } });
  await ui.openInstance('gitlab', '/edit');
  await ui.fillFields({ '/gitlab/domain': 'example.org' });
  await ui.reviewAndSave();
  expect(await namespace.getSpec('gitlab', 'gitlab')).toEqual({
    ...minimalSpec,
    domain: 'example.org',
    chart: { values },
  });

  await ui.openInstance('gitlab', '/edit?section=values');
  await expect(ui.editor).toContainText('9007199254740993');
  await ui.editor.click();
  await page.keyboard.press('ControlOrMeta+End');
  await page.keyboard.type('mode: 0755\nflag: yes');
  await ui.reviewAndSave();
  expect(await namespace.getSpec('gitlab', 'gitlab')).toMatchObject({
    chart: { values: { ...values, mode: 493, flag: true } },
  });

  await ui.openInstance('gitlab', '/edit?view=yaml');
  await ui.replaceEditorText('global:\n  id: 9223372036854775807\n');
  await expect(ui.getByText('read as a Helm values file')).toBeVisible();
  await ui.reviewAndSave();
  expect(await namespace.getSpec('gitlab', 'gitlab')).toEqual({
    ...minimalSpec,
    domain: 'example.org',
    chart: { values: { global: { id: 9223372036854775807n } } },
  });
});

test('W7 a field error is shown at its field, marks its section, and receives focus on review', async ({
  ui,
  page,
  namespace,
  allowRequestErrors,
}) => {
  allowRequestErrors(400);
  await namespace.createObject('gitlab', 'gitlab', completeSpec);
  await namespace.createObject('siphon', 'gitlab-siphon', buildSiphonSpec('gitlab'));
  await ui.openInstance('gitlab', '/edit');

  await test.step('single-field validation during input', async () => {
    await ui.fillFields({ '/gitlab/domain': 'Not A Domain' });
    await expect(ui.getField('/gitlab/domain').getByRole('alert')).toBeVisible();
    await expect(ui.getSectionButton('Basics')).toHaveAccessibleName(/has errors/);
    await ui.fillFields({ '/gitlab/domain': 'example.org' });
    await expect(ui.getSectionButton('Basics')).not.toHaveAccessibleName(/has errors/);
  });

  await test.step('cross-field validation of a collapsed field in another section', async () => {
    await ui.getSectionButton('Siphon').click();
    await ui.getField('/siphon/sink').getByRole('button', { name: 'More options' }).click();
    await ui.fillFields({ '/siphon/sink/port': '8123' });
    await ui.getSectionButton('Basics').click();
    await ui.clickButton('Review');
    await expect(ui.getInput('/siphon/sink/port')).toBeFocused();
    await expect(ui.getField('/siphon/sink/port').getByRole('alert')).toContainText('8123');
    await expect(ui.getSectionButton('Siphon')).toHaveAccessibleName(/has errors/);
    await ui.fillFields({ '/siphon/sink/port': '9440' });
  });

  await test.step('YAML with a syntax error, and YAML with an inline password', async () => {
    await ui.getSectionButton('Chart values').click();
    await ui.replaceEditorText('a: 1\nb: [');
    await ui.clickButton('Review');
    await expect(ui.getField('/gitlab/chart/values').getByRole('alert')).toContainText(/line 2/i);
    await expect(ui.editor).toBeFocused();
    await ui.replaceEditorText('global: {psql: {password: hunter2}}');
    await expect(page.getByRole('alert')).toContainText('global.psql.password');
  });
});

test('W11 markup in a value, label, condition or event is escaped', async ({ ui, page, namespace }) => {
  const markup = '<img src=x onerror=alert(1)>';
  const injectedImage = page.locator('img[src="x"]');
  await namespace.createObject(
    'gitlab',
    'gitlab',
    { ...minimalSpec, chart: { values: { [markup]: markup } } },
    { annotations: { 'fakeoperator.example.com/behavior': 'ignore' } },
  );
  const condition = {
    type: 'Initialized',
    status: 'False',
    reason: 'RenderFailed',
    message: markup,
    observedGeneration: 1,
    lastTransitionTime: '2026-01-01T00:00:00Z',
  };
  await namespace.patchObject('gitlab', 'gitlab', { status: { phase: markup, conditions: [condition] } });
  await namespace.createEvent('gitlab', 'Planted', markup);

  await ui.openPath('/');
  await ui.clickButton('gitlab');
  await expect(ui.getCard('Health')).toContainText(markup);
  await expect(ui.getCard('Events')).toContainText(markup);
  await expect(injectedImage).toHaveCount(0);

  // The API server rejects such a label, so test it as form input. The merge review shows the markup in a value.
  await ui.clickButton('Edit');
  await ui.clickButton('Add to Labels');
  await page.getByLabel('Key 1').fill(markup);
  await expect(ui.getField('/gitlab/labels').getByRole('alert')).toContainText('valid label key');
  await namespace.patchObject('gitlab', 'gitlab', { spec: { chart: { values: { [markup]: null } } } });
  await ui.openReview();
  await expect(ui.getCard('Instance').getByRole('term')).toContainText(markup);
  await expect(ui.getCard('Merged from the cluster').getByRole('deletion')).toHaveText(markup);
  await expect(injectedImage).toHaveCount(0);
});
