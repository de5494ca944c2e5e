import type { Bridge } from './bridge';
import type { Namespace } from './namespace';
import type { Ui } from './ui';

export interface ScenarioContext {
  ui: Ui;
  namespace: Namespace;
  bridge: Bridge;
  /** Called after the screen `name` has rendered. */
  onScreen: (name: string) => Promise<void>;
}
