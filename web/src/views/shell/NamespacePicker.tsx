import { useState } from 'react';
import { useLocation, useRoute } from 'wouter';
import { addStoredNamespace, useNamespaces } from '../../hooks/useNamespaces';
import { setParams, useParam } from '../../hooks/useParam';
import { usePermissions } from '../../hooks/usePermissions';
import { isNamespaceName } from '../../model/names';
import { routes } from '../../routes';
import { Combobox } from '../../ui/Combobox';
import { CreateNamespaceDialog } from './CreateNamespaceDialog';

export function NamespacePicker() {
  const { names, canList, defaultNamespace } = useNamespaces();
  const canCreate = usePermissions(defaultNamespace)?.namespaces.create;
  const [location, navigate] = useLocation();
  const [, routeParams] = useRoute('/instances/:namespace/*');
  const [queryNamespace] = useParam('namespace');
  const [inputText, setInputText] = useState<string>();
  const [creating, setCreating] = useState<string>();

  function openNamespace(namespace: string) {
    setInputText(undefined);
    if (namespace) addStoredNamespace(namespace);
    if (location === '/') setParams({ namespace, page: '' });
    else navigate(routes.list(namespace));
  }

  const newName = inputText && !names.includes(inputText) ? inputText : '';
  const useNameAction =
    !canList && isNamespaceName(newName)
      ? { label: `Use “${newName}”`, onSelect: () => openNamespace(newName) }
      : undefined;
  const createAction = {
    label: newName ? `Create “${newName}”…` : 'New namespace…',
    onSelect: () => setCreating(newName),
  };
  return (
    <div className="namespace-picker">
      <Combobox
        searchOnly
        aria-label="Show namespace"
        placeholder="All namespaces"
        value={inputText ?? routeParams?.namespace ?? queryNamespace}
        options={names}
        firstAction={{ label: 'All namespaces', onSelect: () => openNamespace('') }}
        lastAction={useNameAction ?? (canCreate ? createAction : undefined)}
        emptyMessage={canList === false ? 'You may not list namespaces. Type a name, and it is remembered.' : undefined}
        onText={setInputText}
        onSelectOption={openNamespace}
        onFocus={({ target }) => target.select()}
        onBlur={() => setInputText(undefined)}
      />
      {creating !== undefined && (
        <CreateNamespaceDialog initial={creating} onCreated={openNamespace} onClose={() => setCreating(undefined)} />
      )}
    </div>
  );
}
