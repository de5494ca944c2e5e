import { useEffect } from 'react';
import type { Address, Body } from '../../api/types';
import { setParams } from '../../hooks/useParam';
import { healthVariants } from '../../model/health';
import { routes } from '../../routes';
import { Button } from '../../ui/Button';
import { Headline } from '../../ui/Headline';
import { StatusIcon } from '../../ui/StatusIcon';
import { Diagnosis } from '../health/Diagnosis';

export function UpgradeProgress({ address, instance, target }: { address: Address; instance: Body; target: string }) {
  // The target is stored in the URL, so that the completed upgrade is still displayed after a reload.
  useEffect(() => setParams({ to: target }), [target]);

  const { state, summary, detail, steps } = instance.info.health;
  const done = state === 'ready' && instance.info.version?.running === target;
  const stepVariants = { done: 'good', current: healthVariants[state], pending: 'neutral' } as const;
  return (
    <section className="card" aria-label="Progress">
      <Headline
        variant={healthVariants[state]}
        title={done ? `Upgraded to ${target}` : summary}
        detail={done ? summary : detail}
      />
      {!done && <Diagnosis address={address} part="gitlab" body={instance} />}
      {steps && (
        <ol className="steps">
          {steps.map(({ title, state }) => (
            <li
              key={title}
              className={state === 'pending' ? 'muted' : undefined}
              aria-current={state === 'current' ? 'step' : undefined}
            >
              <StatusIcon variant={stepVariants[state]} />
              <div>
                {title}
                {state === 'done' && <span className="visually-hidden">: done</span>}
              </div>
            </li>
          ))}
        </ol>
      )}
      <div className="actions end">
        {!done && (
          <p className="help">
            The target is {target}. {state === 'progressing' && 'The upgrade continues if you leave this page.'}
          </p>
        )}
        {state === 'failed' && <Button to={routes.edit(address)}>Edit the instance</Button>}
        <Button variant={done ? 'primary' : undefined} to={routes.instance(address)}>
          Back to {address.name}
        </Button>
      </div>
    </section>
  );
}
