import { useQuery } from '@tanstack/react-query';
import { Route, Switch, useLocation } from 'wouter';
import type { Address, Connection } from './api/types';
import { queries } from './hooks/queries';
import { useAccessUpdates } from './hooks/useAccessUpdates';
import { useLiveUpdates } from './hooks/useLiveUpdates';
import { useRecovery } from './hooks/useRecovery';
import { routes } from './routes';
import { createLazyScreen } from './ui/lazyScreen';
import { Loading } from './ui/Loading';
import { Toast } from './ui/Toast';
import { InstancePage } from './views/instance/InstancePage';
import { ListPage } from './views/list/ListPage';
import { RolloutNotice } from './views/notices/RolloutNotice';
import { Banners } from './views/shell/Banners';
import { ErrorBoundary } from './views/shell/ErrorBoundary';
import { Header } from './views/shell/Header';
import { NotFoundPage } from './views/shell/NotFoundPage';

export function App() {
  useRecovery();
  // No other request is sent before this response, whose Bridge-Cluster header pins the tab to one cluster (L7).
  const connection = useQuery(queries.connection).data;
  return connection ? <Shell connection={connection} /> : <Banners />;
}

const loadEditorPage = <Name extends 'CreatePage' | 'EditPage' | 'DuplicatePage'>(name: Name) =>
  import('./views/editor/pages').then((pages) => ({ default: pages[name] }));
const CreatePage = createLazyScreen(() => loadEditorPage('CreatePage'), <Loading />);
const EditPage = createLazyScreen(() => loadEditorPage('EditPage'), <Loading />);
const DuplicatePage = createLazyScreen(() => loadEditorPage('DuplicatePage'), <Loading />);
const RolloutPage = createLazyScreen(() => import('./views/rollout/RolloutPage'), <Loading />);
const UpgradePage = createLazyScreen(() => import('./views/upgrade/UpgradePage'), <Loading />);
const UndoPage = createLazyScreen(() => import('./views/undo/UndoPage'), <Loading />);

const instanceRoutes = [
  ['', InstancePage],
  ['/edit', EditPage],
  ['/duplicate', DuplicatePage],
  ['/upgrade', UpgradePage],
  ['/undo', UndoPage],
] as const;

function Shell({ connection }: { connection: Connection }) {
  useLiveUpdates();
  useAccessUpdates();
  const [location] = useLocation();
  return (
    <>
      <Header connection={connection} />
      <main className="page" id="content">
        {location !== routes.rollout && <RolloutNotice />}
        <ErrorBoundary key={location}>
          <Switch>
            <Route path="/" component={ListPage} />
            <Route path="/new" component={CreatePage} />
            <Route path={routes.rollout} component={RolloutPage} />
            {instanceRoutes.map(([pathSuffix, View]) => (
              <Route<Address & Record<string, string>>
                key={pathSuffix}
                path={`/instances/:namespace/:name${pathSuffix}`}
              >
                {({ namespace, name }) => <View address={{ namespace, name }} />}
              </Route>
            ))}
            <Route component={NotFoundPage} />
          </Switch>
        </ErrorBoundary>
        <Toast />
      </main>
    </>
  );
}
