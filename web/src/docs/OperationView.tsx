import { Badge } from '../ui/Badge';
import { Command } from '../ui/Command';
import { buildCurlCommand } from './curl';
import { resolveParameters, type Content, type Document, type Route } from './document';
import { Example } from './Example';
import { Method } from './Method';
import { Prose } from './Prose';
import { SchemaView } from './SchemaView';

/** A request or response body. All media types in `content` have the same schema, so only the first is rendered. */
function BodyView({ content = {} }: { content?: Content }) {
  const [{ schema, example } = {}] = Object.values(content);
  return (
    <>
      {schema && <SchemaView schema={schema} note={Object.keys(content).join(', ')} />}
      {example !== undefined && <Example value={example} />}
    </>
  );
}

export function OperationView({ document, route }: { document: Document; route: Route }) {
  const responses = Object.entries(route.responses);
  const isSuccess = ([status]: (typeof responses)[number]) => status.startsWith('2');
  const failures = responses.filter((response) => !isSuccess(response));
  return (
    <section className="card" id={route.operationId}>
      <div className="card-head">
        <h3>{route.summary}</h3>
        <code className="muted">{route.operationId}</code>
      </div>
      <p className="route">
        <Method method={route.method} />
        <code>{route.path}</code>
      </p>
      <Prose text={route.description} />
      <Command text={buildCurlCommand(route, location.origin)} />
      <h4>Parameters</h4>
      <div className="properties">
        {resolveParameters(document, route).map(({ name, schema, description, required, in: parameterLocation }) => (
          <SchemaView
            key={name}
            name={name}
            schema={{ ...schema, description }}
            note={required ? `${parameterLocation}, required` : parameterLocation}
          />
        ))}
      </div>
      {route.requestBody && <h4>Request</h4>}
      <BodyView content={route.requestBody?.content} />
      <h4>Responses</h4>
      {responses.filter(isSuccess).map(([status, { description, content, headers = {} }]) => (
        <div className="response" key={status}>
          <p className="schema-head">
            <Badge variant="good">
              {status} {description}
            </Badge>
            <span className="help">Headers: {Object.keys(headers).join(', ')}</span>
          </p>
          <BodyView content={content} />
        </div>
      ))}
      <div className="response">
        <div className="chips">
          {failures.map(([status, { description }]) => (
            <span className="chip" key={status}>
              <strong>{status}</strong> {description}
            </span>
          ))}
        </div>
        <BodyView content={failures[0]?.[1].content} />
      </div>
    </section>
  );
}
