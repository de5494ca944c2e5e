import { createDraft } from '../../draft/draft';
import { useNamespaces } from '../../hooks/useNamespaces';
import { useParam } from '../../hooks/useParam';
import { routes } from '../../routes';
import { EditorLoader } from './EditorLoader';

export function CreatePage() {
  const { defaultNamespace } = useNamespaces();
  const [namespace] = useParam('namespace');
  return (
    <EditorLoader
      route={routes.create(namespace)}
      initialDraft={createDraft({ namespace: namespace || defaultNamespace, name: '' })}
    />
  );
}
