import { Plus, X } from 'lucide-react';
import { useState } from 'react';
import { buildObject, getStringAtPath, isEmpty, isEqual, listKeys, type Json } from '../json/value';
import { formatSentence } from '../model/text';
import { Button } from '../ui/Button';
import { ErrorList } from '../ui/ErrorList';
import { Input } from '../ui/Input';
import { useField } from './context';
import { Group } from './Group';
import type { FieldSpec } from './spec';

type Row = readonly [key: string, value: string];

const toRows = (value: Json) => listKeys(value).map((key): Row => [key, getStringAtPath(value, key) ?? '']);
const toMap = (rows: Row[]) => buildObject(rows.filter(([key, value]) => key || value));

/** A string map, such as labels. The rows are component state, because a map cannot hold empty or duplicate keys. */
export function MapField({ field }: { field: FieldSpec }) {
  const { value, set, nestedErrors } = useField(field.path);
  const [inputRows, setInputRows] = useState<Row[]>([]);
  const rows = isEqual(toMap(inputRows), value ?? {}) ? inputRows : toRows(value);

  const updateRows = (rows: Row[]) => {
    setInputRows(rows);
    set(isEmpty(toMap(rows)) ? undefined : toMap(rows));
  };
  const getRowErrors = (key: string, index: number) => [
    ...nestedErrors.filter(({ path }) => path[field.path.length] === key).map(({ message }) => formatSentence(message)),
    ...(key && rows.findLastIndex(([other]) => other === key) > index
      ? ['This key is repeated below, and only the last counts.']
      : []),
  ];
  const addButton = (
    <Button small icon={Plus} aria-label={`Add to ${field.label}`} onClick={() => updateRows([...rows, ['', '']])}>
      Add
    </Button>
  );
  return (
    <Group field={field} action={addButton}>
      {rows.length > 0 && (
        <div className="map-rows">
          {rows.map(([key, text], index) => (
            <div className="map-row" key={index}>
              <Input
                aria-label={`Key ${index + 1}`}
                aria-invalid={getRowErrors(key, index).length > 0}
                placeholder="Key"
                value={key}
                onText={(key) => updateRows(rows.with(index, [key, text]))}
              />
              <Input
                aria-label={`Value ${index + 1}`}
                placeholder="Value"
                value={text}
                onText={(text) => updateRows(rows.with(index, [key, text]))}
              />
              <Button
                small
                variant="quiet"
                icon={X}
                aria-label={`Remove ${key || 'this row'}`}
                onClick={() => updateRows(rows.toSpliced(index, 1))}
              />
              <ErrorList errors={getRowErrors(key, index)} />
            </div>
          ))}
        </div>
      )}
    </Group>
  );
}
