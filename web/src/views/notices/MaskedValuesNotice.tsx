import type { Body } from '../../api/types';
import { hasMaskedValues } from '../../model/masking';
import { Notice } from '../../ui/Notice';

export function MaskedValuesNotice({ body }: { body?: Body }) {
  if (!hasMaskedValues(body)) return null;
  return (
    <Notice>
      Passwords that are stored here show as <code>{'<hidden-by-bridge>'}</code>. Leave that in place, and they are
      kept.
    </Notice>
  );
}
