import { Fragment, useEffect, useState } from 'react';
import { Input } from '../ui/Input';
import { listRoutes, matchesSearch, resolveParameters, type Document } from './document';
import { Method } from './Method';
import { OperationView } from './OperationView';
import { SchemaView } from './SchemaView';

export function Reference({ document }: { document: Document }) {
  const [search, setSearch] = useState('');
  // The browser resolved the URL fragment before the first render, so scroll to it again.
  useEffect(() => window.document.getElementById(location.hash.slice(1))?.scrollIntoView(), []);

  const groups = (document.tags ?? []).map((tag) => ({
    ...tag,
    routes: listRoutes(document).filter(({ tags }) => tags?.includes(tag.name)),
  }));
  const schemas = Object.entries(document.components.schemas);
  // Error responses and header parameters are not searched: all operations share them, so they would always match.
  const foundRoutes = listRoutes(document).filter((route) => {
    const parameters = resolveParameters(document, route).filter((parameter) => parameter.in === 'query');
    return matchesSearch(search, [
      route.method,
      route.path,
      route.operationId,
      route.summary,
      route.description,
      parameters,
    ]);
  });
  const foundSchemas = schemas.filter((schema) => matchesSearch(search, schema));
  return (
    <div className="docs">
      <nav className="side-nav" aria-label="Contents">
        <Input type="search" aria-label="Search the contents" placeholder="Search" value={search} onText={setSearch} />
        {groups.map(({ name }) => {
          const found = foundRoutes.filter(({ tags }) => tags?.includes(name));
          return (
            <Fragment key={name}>
              {found.length > 0 && <strong>{name}</strong>}
              {found.map(({ operationId, method }) => (
                <a key={operationId} href={`#${operationId}`}>
                  <Method method={method} />
                  {operationId}
                </a>
              ))}
            </Fragment>
          );
        })}
        {foundSchemas.length > 0 && <strong>Schemas</strong>}
        {foundRoutes.length + foundSchemas.length === 0 && <strong role="status">Nothing matches.</strong>}
        {foundSchemas.map(([name]) => (
          <a key={name} href={`#schema-${name}`}>
            {name}
          </a>
        ))}
      </nav>
      <div className="stack">
        <h1>{document.info.title} API</h1>
        <p className="prose muted">{document.info.description}</p>
        {groups.map(({ name, description, routes }) => (
          <Fragment key={name}>
            <div className="docs-group">
              <h2>{name}</h2>
              <p className="muted">{description}</p>
            </div>
            {routes.map((route) => (
              <OperationView key={route.operationId} document={document} route={route} />
            ))}
          </Fragment>
        ))}
        <h2 className="docs-group">Schemas</h2>
        {schemas.map(([name, schema]) => (
          <section className="card" key={name} id={`schema-${name}`}>
            <h3>{name}</h3>
            <SchemaView schema={schema} open />
          </section>
        ))}
      </div>
    </div>
  );
}
