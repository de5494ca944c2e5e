import { useId } from 'react';
import { partNames } from '../../api/parts';
import type { Addon, ByPart } from '../../api/types';
import { addonDependencies, disableAddon, enableAddon, listDependents } from '../../form/addons';
import { useField, useForm } from '../../form/context';
import { Fields } from '../../form/Fields';
import { getSectionId, type SectionId } from '../../form/hints';
import { getRootField, listFields } from '../../form/spec';
import { addonPrerequisiteCode } from '../../form/warnings';
import { setParams } from '../../hooks/useParam';
import { useInstanceAccess } from '../../hooks/usePermissions';
import { getDenialReason } from '../../model/permissions';
import { Button } from '../../ui/Button';
import { ErrorList } from '../../ui/ErrorList';
import { Notice } from '../../ui/Notice';
import { Switch } from '../../ui/Switch';
import { WarningList } from '../../ui/WarningList';
import { MaskedValuesNotice } from '../notices/MaskedValuesNotice';
import { ReplicationSlotWarning } from '../notices/ReplicationSlotWarning';
import { useUnavailableReason } from './useUnavailableReason';

interface Props {
  addon: Addon;
  unavailable?: ByPart<string>;
}

export function AddonSection({ addon, unavailable }: Props) {
  const { draft, schemas, update, warnings: formWarnings } = useForm();
  const { value, errors, warnings, pointer } = useField([addon]);
  const id = useId();
  const unavailableReason = useUnavailableReason(addon, unavailable);
  const { title } = partNames[addon];
  const isEnabled = value !== undefined;
  const stored = draft.base[addon];
  const storedAction = isEnabled ? 'replace' : 'delete';
  const denialReason = getDenialReason(
    useInstanceAccess(draft.namespace, draft.base.gitlab?.name),
    addon,
    stored ? storedAction : 'create',
  );

  const setEnabled = (isEnabled: boolean) =>
    update((draft) => (isEnabled ? enableAddon(draft, addon, schemas) : disableAddon(draft, addon)));
  const renderSectionLink = (section: SectionId, label: string) => (
    <Button small onClick={() => setParams({ section })}>
      {label}
    </Button>
  );
  const prerequisite = formWarnings.find(({ code }) => code === addonPrerequisiteCode);
  const dependency = addonDependencies[addon];
  const linkedAddon = isEnabled
    ? listDependents(addon).find((other) => draft.edits[other])
    : dependency && !draft.edits[dependency] && dependency;
  const direction = isEnabled ? 'off' : 'on';
  const consequence =
    linkedAddon && `Switching it ${direction} switches ${partNames[linkedAddon].title} ${direction} too.`;
  return (
    <div className="fields" data-pointer={pointer}>
      <div className="master-switch">
        <div>
          <label htmlFor={id}>Run {title}</label>
          <p className="help" id={`${id}-note`}>
            {unavailableReason ? `${unavailableReason} Saving leaves it as it is.` : (denialReason ?? consequence)}
          </p>
        </div>
        <Switch
          id={id}
          aria-describedby={`${id}-note`}
          checked={isEnabled}
          disabled={unavailableReason !== undefined && (!isEnabled || stored !== undefined)}
          onToggle={setEnabled}
        />
      </div>
      <ErrorList errors={errors} />
      <WarningList warnings={warnings} />
      {stored && !isEnabled && <Notice variant="warn">{title} is removed when you save.</Notice>}
      {stored && !isEnabled && addon === 'siphon' && <ReplicationSlotWarning siphon={stored} />}
      {isEnabled && dependency && draft.edits[dependency] && !draft.base[dependency] && (
        <Notice
          title={`${title} needs ${partNames[dependency].title}, so that is on too`}
          action={renderSectionLink(dependency, `Fill in ${partNames[dependency].title}`)}
        >
          What the instance already knows is filled in for both.
        </Notice>
      )}
      {isEnabled && prerequisite && (
        <Notice variant="warn" action={renderSectionLink(getSectionId(prerequisite.fieldPath), 'Go to the setting')}>
          {prerequisite.message}
        </Notice>
      )}
      {isEnabled && <MaskedValuesNotice body={stored} />}
      {isEnabled && <Fields fields={listFields(getRootField(addon, schemas), value)} />}
    </div>
  );
}
