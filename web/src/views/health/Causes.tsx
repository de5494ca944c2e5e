import type { Workload, WorkloadFailure } from '../../api/types';
import { formatCount } from '../../model/text';
import { Command } from '../../ui/Command';
import { Disclosure } from '../../ui/Disclosure';
import { EventList } from './EventList';

type FailureWithWorkload = WorkloadFailure & { workload: Workload };

/** The likely failure causes. Replicas usually fail alike, so Pods are grouped by cause and all but one collapsed. */
export function Causes({ workloads }: { workloads: Workload[] }) {
  const failures = workloads.flatMap((workload) => workload.troubles.map((failure) => ({ ...failure, workload })));
  return [...new Set(failures.map(({ cause }) => cause))].map((cause) => {
    const [first, ...others] = failures
      .filter((failure) => failure.cause === cause)
      .map((failure) => (
        <FailureDetails key={[failure.workload.name, failure.pod, failure.container].join()} {...failure} />
      ));
    return (
      <div className="cause" key={cause} role="group" aria-label="Likely cause">
        <h3>{cause}</h3>
        {first}
        {others.length > 0 && <Disclosure summary={`${others.length} more with this cause`}>{others}</Disclosure>}
      </div>
    );
  });
}

function FailureDetails({
  workload,
  pod,
  container,
  init,
  reason,
  exitCode,
  restarts,
  command,
  events,
}: FailureWithWorkload) {
  const details = [
    pod ? `Pod ${pod}` : `${workload.kind} ${workload.name}`,
    container && `${init ? 'init container' : 'container'} ${container}`,
    reason,
    exitCode !== undefined && `exit code ${exitCode}`,
    restarts > 0 && formatCount(restarts, 'restart'),
  ];
  return (
    <>
      <p className="muted">{details.filter(Boolean).join(' · ')}</p>
      <Command text={command} />
      {events.length > 0 && (
        <Disclosure summary={formatCount(events.length, 'warning')} note={events[0]?.message}>
          <EventList events={events} />
        </Disclosure>
      )}
    </>
  );
}
