// Non-blocking warnings, and cross-field validation where no dry run is possible.
import { createIgnoredInstance } from '../support/ignored-objects';
import { createSecrets } from '../support/sample-objects';
import { buildUniqueEndpoints, completeSpec } from '../support/specs';
import { expect, test } from '../support/test';

test('W29 a new form defers warnings, and the review counts them without blocking the save', async ({
  ui,
  page,
  namespace,
}) => {
  await createSecrets(namespace);
  await ui.openPath('/new');
  await ui.fillFields({
    '/gitlab/name': 'gitlab',
    '/gitlab/domain': 'example.com',
    '/gitlab/version/version': '19.4.1',
  });
  await expect(ui.getField('/gitlab/version/version').locator('.advice')).toContainText(
    'looks like a version of GitLab',
  );
  await expect(ui.getInput('/gitlab/version/version')).toHaveAttribute('aria-invalid', 'false');
  await expect(ui.getButton('1 warning')).toBeVisible();
  await ui.fillFields({ '/gitlab/version/version': '10.2.0' });
  await expect(page.locator('.advice')).toHaveCount(0);

  await ui.getSectionButton('Dependencies').click();
  await ui.getSectionButton('Networking').click();
  await expect(ui.getSectionButton('Dependencies').getByRole('img', { name: 'has warnings' })).toBeVisible();
  await ui.clickButton('2 warnings');
  await expect(ui.getField('/gitlab/postgresql').locator('.advice')).toContainText('There is no PostgreSQL');

  await page.setViewportSize({ width: 1280, height: 500 });
  await ui.openReview();
  await expect(page.locator('.notice', { hasText: '2 warnings' })).toBeInViewport();
  await expect(page.locator('.action-bar')).toContainText('2 warnings');
  await expect(ui.getByText('Dry run passed')).toBeHidden();
  await ui.clickButton('Show the warnings');
  await expect(ui.getByText('There is no Redis')).toBeInViewport();
  await ui.save();
  expect(await namespace.listNames('gitlab')).toEqual(['gitlab']);

  await expect(ui.getCard('Checks')).toContainText('There is no PostgreSQL');
  await ui.getButton('Change').first().click();
  await expect(ui.getField('/gitlab/postgresql').locator('.advice')).toContainText('There is no PostgreSQL');
});

test('W29 a complete instance has no warnings, and a missing Secret shows its kubectl command', async ({
  ui,
  page,
  namespace,
}) => {
  await createSecrets(namespace);
  await namespace.createObject('gitlab', 'gitlab', { ...completeSpec, ...buildUniqueEndpoints('gitlab') });
  await ui.openInstance('gitlab', '/edit');
  await ui.fillFields({ '/gitlab/domain': 'example.org' });
  await ui.openReview();
  await expect(ui.getByText('Dry run passed')).toBeVisible();
  await expect(page.getByRole('main')).not.toContainText('warning');

  await ui.clickButton('Back to editing');
  await ui.getSectionButton('Dependencies').click();
  await ui.fillFields({ '/gitlab/redis/passwordSecretRef': 'cache' });
  const command = /kubectl .*create secret generic cache/;
  await expect(ui.getField('/gitlab/redis/passwordSecretRef').locator('.command')).toContainText(command);
  await ui.getSectionButton('Siphon').click();
  await expect(ui.getButton('Prerequisites')).toHaveAttribute('href', /^https:.*\/addon-prerequisites\/$/);
  await ui.reviewAndSave();
  await expect(ui.getCard('Checks').locator('.command')).toContainText(command);
});

test('W29 YAML warnings show line numbers in the values editor, the YAML view and the review', async ({
  ui,
  page,
  namespace,
}) => {
  await createSecrets(namespace);
  await createIgnoredInstance(namespace);
  await ui.openInstance('gitlab', '/edit?section=values');
  const warnings = page.locator('.advice');
  await ui.replaceEditorText('global:\n  hosts:\n    doman: example.org\n  image:\n    tag: 14.10\n');
  await expect(warnings).toHaveText([/^Line 5: .*14\.1/, /^Line 5: .* pins /, /^Line 3: Did you mean .*domain/]);
  await ui.openReview();
  await expect(ui.getCard('Checks')).toContainText('Helm values, line 5');
  await ui.clickButton('Back to editing');

  await ui.clickButton('YAML');
  await ui.replaceEditorText('# Values\nglobl:\n  y: 1\n');
  await expect(warnings).toHaveText([/^Line 3: /, /^Line 2: Did you mean global/]);
  await ui.openReview();
  await expect(ui.getCard('Checks')).toContainText('YAML, line 3');
  await ui.clickButton('Back to editing');
  await ui.replaceEditorText('global:\n  image:\n    tag: "14.10"\n');
  await ui.openReview();
  await expect(ui.getCard('Checks')).toContainText('passed');
  await expect(ui.getCard('Checks')).not.toContainText(/, line \d|Did you mean/);
});

test('W30 in a new namespace, an invalid name or a cross-field error blocks the review and creates nothing', async ({
  ui,
  page,
  cluster,
  namespace,
}) => {
  const newNamespaceName = `${namespace.name}-new`;
  await ui.openPath('/new');
  await ui.fillFields({
    '/gitlab/name': 'git.lab',
    '/gitlab/namespace': newNamespaceName,
    '/gitlab/domain': 'example.com',
  });
  await page.getByRole('radio', { name: 'Latest patch' }).check();
  await ui.clickButton('Review');
  await expect(ui.getField('/gitlab/name').getByRole('alert')).toContainText('dot');
  await expect(ui.getField('/gitlab/version/minor').getByRole('alert').first()).toContainText('Required');
  await ui.fillFields({ '/gitlab/name': '1gitlab' });
  await expect(ui.getField('/gitlab/name').locator('.advice')).toContainText('starts with a digit');

  await ui.clickButton('YAML');
  await ui.replaceEditorText('kind: GitLabCore\nspec:\n  domain: example.com\n  version: {type: Patch}\n');
  await ui.clickButton('Form');
  await ui.clickButton('Review');
  await expect(ui.getField('/gitlab/version/minor').getByRole('alert')).toHaveText('Required with “Latest patch”.');
  await expect(ui.getInput('/gitlab/version/minor')).toBeFocused();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('New instance');
  await expect(cluster.sendRequest('GET', `/api/v1/namespaces/${newNamespaceName}`)).rejects.toThrow('not found');
});
