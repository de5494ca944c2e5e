import type { Schema } from '../api/schema';
import { formatCount } from '../model/text';
import { Disclosure } from '../ui/Disclosure';
import { formatTypeName, listConstraints } from './document';
import { Example } from './Example';
import { Prose } from './Prose';

interface Props {
  schema: Schema;
  name?: string;
  note?: string;
  /** Renders the properties expanded. */
  open?: boolean;
}

function Type({ schema }: { schema: Schema }) {
  const target = schema.$ref?.split('/').at(-1);
  if (target) return <a href={`#schema-${target}`}>{target}</a>;
  if (schema.items)
    return (
      <span className="muted">
        list of <Type schema={schema.items} />
      </span>
    );
  const values = schema.additionalProperties;
  if (typeof values === 'object')
    return (
      <span className="muted">
        map of <Type schema={values} />
      </span>
    );
  return <span className="muted">{formatTypeName(schema)}</span>;
}

export function SchemaView({ schema, name, note, open }: Props) {
  // For an array schema, the properties and constraints come from `items`.
  const itemSchema = schema.items ?? schema;
  const nested = schema.items ? [schema, itemSchema] : [schema];
  const fields = Object.entries(itemSchema.properties ?? {});
  const [example] = schema.examples ?? [];
  const constraints = nested.flatMap(listConstraints);
  if (example !== undefined && typeof example !== 'object') constraints.push(['Example', String(example)]);

  const properties = (
    <div className="properties">
      {fields.map(([key, field]) => (
        <SchemaView
          key={key}
          name={key}
          schema={field}
          note={itemSchema.required?.includes(key) ? 'required' : undefined}
        />
      ))}
    </div>
  );
  return (
    <div className="schema">
      <div className="schema-head">
        {name && <code>{name}</code>}
        <Type schema={schema} />
        {(note ?? schema.readOnly) && <span className="help">{note ?? 'read-only'}</span>}
      </div>
      <Prose text={schema.description} />
      {constraints.length > 0 && (
        <p className="help schema-head">
          {constraints.map(([label, value]) => (
            <span key={label}>
              {label}: <code>{value}</code>
            </span>
          ))}
        </p>
      )}
      {nested
        .flatMap((part) => part['x-kubernetes-validations'] ?? [])
        .map(({ rule, message }) => (
          <p className="help" key={rule}>
            Rule: <code>{rule}</code> {message && `(${message})`}
          </p>
        ))}
      {typeof example === 'object' && <Example value={example} />}
      {fields.length > 0 &&
        (open ? properties : <Disclosure summary={formatCount(fields.length, 'field')}>{properties}</Disclosure>)}
    </div>
  );
}
