import type { Address } from '../../api/types';
import type { Draft } from '../../draft/draft';
import { useSchemas } from '../../hooks/useSchemas';
import { Loading } from '../../ui/Loading';
import { Page } from '../../ui/Page';
import { QueryFailure } from '../../ui/QueryFailure';
import { Editor } from './Editor';

export function EditorLoader(props: { route: string; initialDraft: Draft; copySource?: Address }) {
  const { schemas, error } = useSchemas();
  if (schemas) return <Editor {...props} schemas={schemas} />;
  return (
    <Page title={props.initialDraft.name || 'New instance'}>
      {error ? <QueryFailure subject="the form" error={error} /> : <Loading />}
    </Page>
  );
}
