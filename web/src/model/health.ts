// Maps the health state that the server computes to a label and a color variant.
import type { Health } from '../api/types';
import { capitalizeFirstWord } from './text';

export type StatusVariant = 'good' | 'busy' | 'warn' | 'bad' | 'neutral';

export const healthVariants: Record<Health['state'], StatusVariant> = {
  ready: 'good',
  progressing: 'busy',
  waiting: 'warn',
  unavailable: 'bad',
  failed: 'bad',
  deleting: 'neutral',
  unknown: 'neutral',
};

/** Returns the one-word label of the status badge. */
export function getStateLabel({ state, target }: Health): string {
  return state === 'progressing' && target ? 'Upgrading' : capitalizeFirstWord(state);
}
