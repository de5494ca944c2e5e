import { expect, type Locator, type Page, type Request } from '@playwright/test';
import type { Bridge } from './bridge';

/** The page object for one browser tab. */
export class Ui {
  constructor(
    readonly page: Page,
    private readonly bridge: Bridge,
    private readonly namespace: string,
  ) {}

  async openPath(path: string) {
    await this.page.goto(this.bridge.url + path);
  }

  /** Opens the page of the instance `name`. `screen` is a URL suffix such as /edit. */
  async openInstance(name: string, screen = '') {
    await this.openPath(`/instances/${this.namespace}/${name}${screen}`);
  }

  /** Returns the button or link in `scope` whose accessible name is exactly `name`. */
  getButton(name: string, scope: Page | Locator = this.page) {
    return scope.getByRole('button', { name, exact: true }).or(scope.getByRole('link', { name, exact: true }));
  }

  async clickButton(name: string) {
    const dialog = this.page.getByRole('dialog');
    const scope = (await dialog.isVisible()) ? dialog : this.page.getByRole('main');
    await this.getButton(name, scope).click();
  }

  getByText(text: string | RegExp) {
    return this.page.getByText(text).first();
  }

  getCard(name: string) {
    return this.page.getByRole('region', { name, exact: true });
  }

  getSectionButton(title: string) {
    return this.page.getByRole('navigation', { name: 'Sections' }).getByRole('button', { name: title });
  }

  /** Returns the form field, with its label and messages, at a JSON pointer such as /gitlab/domain. */
  getField(pointer: string) {
    return this.page.locator(`[data-pointer="${pointer}"]`);
  }

  getInput(pointer: string) {
    return this.getField(pointer).locator('input, select').first();
  }

  async fillFields(values: Record<string, string>) {
    for (const [pointer, value] of Object.entries(values)) await this.getInput(pointer).fill(value);
  }

  /** Selects the Secret `name` from the suggestions, and waits until its only key is filled in automatically. */
  async selectSecret(pointer: string, name: string) {
    await this.getInput(pointer).click();
    await this.page.getByRole('option', { name, exact: true }).click();
    await expect(this.getField(pointer).getByRole('combobox').last()).toHaveValue('password');
  }

  get editor() {
    return this.page.locator('.cm-content').first();
  }

  /** Replaces the content of the YAML editor with `text` in one input event. */
  async replaceEditorText(text: string) {
    await this.editor.click();
    await this.page.keyboard.press('ControlOrMeta+a');
    await this.page.keyboard.insertText(text);
  }

  /** Advances `page.clock`, which must be installed, by `seconds` and returns the requested URL paths. */
  async recordIdleRequests(seconds: number): Promise<string[]> {
    const requests: Request[] = [];
    const recordRequest = (request: Request) => requests.push(request);
    this.page.on('request', recordRequest);
    for (let elapsedSeconds = 0; elapsedSeconds < seconds; elapsedSeconds += 2) {
      await this.page.clock.runFor(2000);
      await Promise.all(requests.map(async (request) => (await request.response())?.finished()));
    }
    this.page.off('request', recordRequest);
    return requests.map((request) => new URL(request.url()).pathname);
  }

  async openReview() {
    await this.clickButton('Review');
    await expect(this.page.getByRole('heading', { level: 1 })).toContainText('Review');
  }

  get saveButton() {
    return this.page.getByRole('button', { name: /^(Save changes|Create instance|Save again)$/ });
  }

  /** Clicks the save button on the review screen and waits for the instance page. */
  async save() {
    await this.saveButton.click();
    await expect(this.getCard('Health')).toBeVisible();
  }

  async reviewAndSave() {
    await this.openReview();
    await this.save();
  }
}
