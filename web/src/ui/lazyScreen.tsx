import { useEffect, type ComponentType, type ReactNode } from 'react';
import { createStore, useStore } from '../store';
import { Button } from './Button';
import { Notice } from './Notice';

/** A browser may cache a failed dynamic import, so only a page reload reliably retries it. */
function LoadFailure() {
  const reloadButton = (
    <Button small onClick={() => location.reload()}>
      Reload
    </Button>
  );
  return (
    <Notice variant="warn" title="This part of the web UI could not be loaded" action={reloadButton}>
      Bridge was stopped or updated. Reload once it runs again.
    </Notice>
  );
}

/**
 * A component whose script is left out of the first load, and fetched when it is first shown. React's own `lazy` would
 * keep the placeholder for at least 300 ms.
 */
export function createLazyScreen<Props extends object>(
  load: () => Promise<{ default: ComponentType<Props> }>,
  placeholder?: ReactNode,
) {
  const loaded = createStore<{ default: ComponentType<Props> } | undefined>(undefined);
  return function Lazy(props: Props) {
    const Screen = useStore(loaded)?.default;
    useEffect(() => void load().then(loaded.set, () => loaded.set({ default: LoadFailure })), []);
    return Screen ? <Screen {...props} /> : placeholder;
  };
}
