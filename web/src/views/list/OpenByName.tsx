import { useState } from 'react';
import { useLocation } from 'wouter';
import { routes } from '../../routes';
import { Button } from '../../ui/Button';
import { Input } from '../../ui/Input';

/** Opens an instance that the user may read but not list, as with a Role that has resourceNames. */
export function OpenByName({ namespace }: { namespace: string }) {
  const [name, setName] = useState('');
  const [, navigate] = useLocation();
  return (
    <form
      className="actions open-by-name"
      onSubmit={(event) => {
        event.preventDefault();
        navigate(routes.instance({ namespace, name }));
      }}
    >
      <Input
        aria-label={`Name of an instance in ${namespace}`}
        placeholder="Instance name"
        value={name}
        onText={setName}
      />
      <Button type="submit" disabledReason={name ? undefined : 'Type the name first.'}>
        Open
      </Button>
    </form>
  );
}
