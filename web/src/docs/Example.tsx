import { toJson } from '../json/text';
import type { Json } from '../json/value';
import { Disclosure } from '../ui/Disclosure';

export function Example({ value }: { value: Json }) {
  return (
    <Disclosure summary="Example">
      <pre className="example" tabIndex={0} role="group" aria-label="Example">
        {typeof value === 'string' ? value : toJson(value, 2)}
      </pre>
    </Disclosure>
  );
}
