import { useQuery } from '@tanstack/react-query';
import { queries } from '../../hooks/queries';
import { liveState } from '../../live/workerClient';
import { versionLabels } from '../../model/version';
import { getAddressKey, selection, type SelectedInstance } from '../../rollout/selection';
import { useStore } from '../../store';
import { Button } from '../../ui/Button';
import { Card } from '../../ui/Card';
import { Combobox } from '../../ui/Combobox';
import { Input } from '../../ui/Input';
import { LabelledField } from '../../ui/LabelledField';
import { Notice } from '../../ui/Notice';
import { Tiles } from '../../ui/Tiles';

/** The rollout settings as unparsed form input. */
export interface SettingsInput {
  target: 'patch' | 'latest' | 'version';
  version: string;
  batch: string;
  pin: boolean;
}

const targets: { value: SettingsInput['target']; label: string; help: string }[] = [
  { value: 'patch', label: 'Latest patch', help: 'Of the minor release that each one runs' },
  { value: 'latest', label: 'Latest available', help: 'The highest that each one can reach' },
  { value: 'version', label: 'One version', help: 'For instances where it is available' },
];

interface Props {
  instances: SelectedInstance[];
  settingsInput: SettingsInput;
  onChange: (settingsInput: SettingsInput) => void;
  errors: { version?: string; batch?: string };
}

export function RolloutSettings({ instances, settingsInput, onChange, errors }: Props) {
  const numbers = useQuery(queries.cluster).data?.versions.numbers;
  const liveInstances = useStore(liveState).kinds.gitlab?.items;
  const availableVersions = new Set(
    instances.flatMap((instance) => liveInstances?.get(getAddressKey(instance))?.upgrades ?? []),
  );
  const updateSettings = (change: Partial<SettingsInput>) => onChange({ ...settingsInput, ...change });
  const clearTargets = () =>
    selection.set(
      new Map(instances.map(({ namespace, name }) => [getAddressKey({ namespace, name }), { namespace, name }])),
    );
  return (
    <Card title="Upgrade to">
      {instances.some(({ to }) => to) ? (
        <Notice
          title="The versions of the first plan"
          action={
            <Button small onClick={clearTargets}>
              Choose other versions
            </Button>
          }
        >
          Each instance keeps its first target, so that those already there are not upgraded a second time.
        </Notice>
      ) : (
        <Tiles
          label="Target"
          options={targets}
          value={settingsInput.target}
          onChange={(target) => updateSettings({ target })}
        />
      )}
      <div className="rollout-fields">
        {settingsInput.target === 'version' && (
          <LabelledField
            label={numbers ? versionLabels[numbers] : 'Version'}
            required
            errors={errors.version ? [errors.version] : []}
          >
            {(control) => (
              <Combobox
                {...control}
                options={[...availableVersions].sort(new Intl.Collator('en', { numeric: true }).compare)}
                value={settingsInput.version}
                onText={(version) => updateSettings({ version })}
              />
            )}
          </LabelledField>
        )}
        <LabelledField label="Batch size" help="How many upgrade at once." errors={errors.batch ? [errors.batch] : []}>
          {(control) => (
            <Input
              {...control}
              inputMode="numeric"
              value={settingsInput.batch}
              onText={(batch) => updateSettings({ batch })}
            />
          )}
        </LabelledField>
      </div>
      <label className="checkbox">
        <input
          type="checkbox"
          checked={settingsInput.pin}
          onChange={() => updateSettings({ pin: !settingsInput.pin })}
        />
        Pin instances that follow a channel or a ConfigMap to the new version, so that they stop following it
      </label>
    </Card>
  );
}
