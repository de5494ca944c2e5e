import { addons, partNames } from '../../api/parts';
import { isOutage, Problem } from '../../api/problem';
import { useNamespaces } from '../../hooks/useNamespaces';
import { liveState } from '../../live/workerClient';
import { useStore } from '../../store';
import { Notice } from '../../ui/Notice';

/** Reports what the list omits because of missing permissions or a stream error. */
export function ListOmissions() {
  const { kinds } = useStore(liveState);
  const { canList } = useNamespaces();
  const { items, partial, problem } = kinds.gitlab ?? {};
  const forbiddenAddons = addons.filter((addon) => kinds[addon]?.problem?.status === 403 && !kinds[addon].items);
  const forbiddenTitles = forbiddenAddons.map((addon) => `${partNames[addon].title}s`).join(' or ');
  const omissions = [
    canList === false &&
      partial &&
      'You may not list namespaces. To see another one, type its name in the picker above.',
    problem?.status === 403 && 'You may not watch instances, so changes show up late.',
    problem &&
      problem.status !== 403 &&
      !isOutage(new Problem(problem)) &&
      `This list may be out of date: ${problem.detail ?? ''}`,
    forbiddenAddons.length > 0 && `You may not list ${forbiddenTitles}, so they are not shown.`,
  ].filter((omission) => typeof omission === 'string');
  return (
    items &&
    omissions.length > 0 && (
      <Notice variant="neutral">
        {omissions.map((omission) => (
          <p key={omission}>{omission}</p>
        ))}
      </Notice>
    )
  );
}
