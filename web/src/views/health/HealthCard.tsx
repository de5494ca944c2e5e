import { partNames } from '../../api/parts';
import type { Address, Body, Part } from '../../api/types';
import { healthVariants } from '../../model/health';
import { routes } from '../../routes';
import { Button } from '../../ui/Button';
import { Headline } from '../../ui/Headline';
import { Conditions } from './Conditions';
import { Diagnosis } from './Diagnosis';

/** The health of an instance or add-on, with its diagnosis and conditions. */
export function HealthCard({ address, part, body }: { address: Address; part: Part; body: Body }) {
  const { state, summary, detail, since, target } = body.info.health;
  const addon = part === 'gitlab' ? undefined : partNames[part].title;
  const action = addon
    ? state === 'failed' && <Button to={routes.edit(address, part)}>Edit {addon}</Button>
    : target && <Button to={routes.upgrade(address)}>See the upgrade</Button>;
  return (
    <section className="card" aria-label={addon ? `${addon} health` : 'Health'}>
      <Headline
        variant={healthVariants[state]}
        title={addon ? `${addon}: ${summary}` : summary}
        since={state === 'ready' ? undefined : since}
        {...{ detail, action }}
      />
      <Diagnosis {...{ address, part, body }} />
      <Conditions body={body} />
    </section>
  );
}
