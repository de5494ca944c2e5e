// The scenario that visits the rollout, warning and undo screens.
import { expect } from '@playwright/test';
import { createSecrets } from './sample-objects';
import { backupSettings, buildBehaviorMetadata, buildUniqueEndpoints, completeSpec } from './specs';
import type { ScenarioContext } from './scenario-context';

export async function visitRolloutAndUndoScreens({ ui, namespace, onScreen }: ScenarioContext) {
  const { page } = ui;
  await createSecrets(namespace);
  const buildInstanceSpec = (name: string) => ({ ...completeSpec, ...buildUniqueEndpoints(name) });
  await namespace.createObject('gitlab', 'production', { ...buildInstanceSpec('production'), ...backupSettings });
  await namespace.createObject('gitlab', 'research', {
    ...buildInstanceSpec('research'),
    version: { type: 'Patch', minor: '10.3' },
  });
  await namespace.createObject(
    'gitlab',
    'staging',
    buildInstanceSpec('staging'),
    buildBehaviorMetadata('fail-migrations'),
  );
  await namespace.createObject('gitlab', 'support', buildInstanceSpec('support'));
  await ui.openPath('/');
  await expect(page.locator('tbody .badge')).toHaveText(Array(4).fill('Ready'));
  await page.getByLabel('Select all').check();
  await onScreen('list-selected');
  await ui.clickButton('Plan an upgrade');
  await expect(ui.getByText('To upgrade: 3')).toBeVisible();
  await onScreen('rollout-plan');
  await ui.clickButton('Start…');
  await onScreen('rollout-confirm');
  await ui.clickButton('Start the rollout');
  await expect(ui.getByText('The rollout has stopped')).toBeVisible({ timeout: 60_000 });
  await onScreen('rollout-failed');
  await ui.clickButton('Close');

  await ui.clickButton('support');
  await ui.clickButton('Edit');
  await ui.getSectionButton('Dependencies').click();
  await ui.fillFields({ '/gitlab/redis/passwordSecretRef': 'cache' });
  await expect(ui.getField('/gitlab/redis').locator('.command')).toBeVisible();
  await onScreen('form-advice');
  await ui.getSectionButton('Chart values').click();
  await ui.replaceEditorText('global:\n  hosts:\n    doman: example.org\n  pod:\n    labels: {sprint: 14.10}\n');
  await expect(ui.getButton('3 warnings')).toBeVisible();
  await onScreen('values-advice');
  await ui.clickButton('YAML');
  await expect(page.locator('.advice')).toHaveText([
    /^Helm values: /,
    /^Line \d+: Did you mean/,
    /^Line \d+: The Secret/,
  ]);
  await onScreen('yaml-advice');
  await ui.clickButton('Form');
  await ui.openReview();
  await expect(ui.getCard('Checks')).toContainText('3 warnings');
  await expect(ui.saveButton.locator('.spin')).toBeHidden();
  await onScreen('review-warnings');
  await ui.save();
  await expect(ui.getCard('What changed')).toContainText('spec.chart');
  await expect(ui.getCard('Checks')).toContainText('2 warnings');
  await onScreen('instance-changed');
  await ui.clickButton('Undo…');
  await expect(ui.getCard('Checks')).toContainText('passed');
  await expect(ui.saveButton.locator('.spin')).toBeHidden();
  await onScreen('review-undo');
}
