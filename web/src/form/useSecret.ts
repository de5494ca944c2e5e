import { useSecretKeys, useSecretNames } from '../hooks/useSecrets';
import type { Warning } from '../ui/WarningList';
import { useForm } from './context';

// Text that is not a valid Secret name or key may be a password, so it never appears in a warning or a URL.
const isValidSecretName = (text: string) =>
  text.length <= 253 && /^[a-z\d]([-a-z\d]*[a-z\d])?(\.[a-z\d]([-a-z\d]*[a-z\d])?)*$/.test(text);
export const isValidSecretKey = (text: string) => /^[-.\w]+$/.test(text);

/**
 * Returns the suggestions and keys for the Secret `name`. A missing Secret is only a warning: it may be created later.
 */
export function useSecret(name: string) {
  const { namespace } = useForm().draft;
  const { names, forbidden } = useSecretNames(namespace);
  const { keys, missing } = useSecretKeys({ namespace, name: isValidSecretName(name) ? name : '' }, names);
  return {
    names: names ?? [],
    keys,
    placeholder: names?.length ? 'Choose or type a name' : 'Name of a Secret',
    emptyMessage: forbidden ? 'You may not list Secrets here, so type the name.' : undefined,
    missingWarning: missing
      ? `There is no Secret “${name}” in ${namespace} yet. You can save now and create it later.`
      : undefined,
  };
}

/** Combines the form's `message`, which is available first, with the kubectl command from `checkWarnings`. */
export function mergeWarnings(message: string | undefined, checkWarnings: Warning[]): Warning[] {
  return message ? [{ ...checkWarnings.find(({ command }) => command), message }] : checkWarnings;
}
