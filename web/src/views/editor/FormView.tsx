import { ArrowRight, CircleAlert, TriangleAlert } from 'lucide-react';
import { useRef } from 'react';
import { isAddon } from '../../api/parts';
import type { ByPart } from '../../api/types';
import { planWrites } from '../../draft/plan';
import { useField, useForm } from '../../form/context';
import { Fields } from '../../form/Fields';
import { getSectionId, type SectionId } from '../../form/hints';
import { sections } from '../../form/hints/sections';
import { getRootField, listFields } from '../../form/spec';
import { useParam } from '../../hooks/useParam';
import { Button } from '../../ui/Button';
import { ErrorList } from '../../ui/ErrorList';
import { ReadMore } from '../../ui/ReadMore';
import { WarningList } from '../../ui/WarningList';
import { MaskedValuesNotice } from '../notices/MaskedValuesNotice';
import { AddonSection } from './AddonSection';
import { IdentityFields } from './IdentityFields';

const prerequisitesUrl = 'https://docs.gitlab.com/operator/operator-ui/addon-prerequisites/';

/** The form, one section at a time. A section for which the cluster's schema has no field is left out. */
export function FormView({ unavailable }: { unavailable?: ByPart<string> }) {
  const { draft, schemas, fieldErrors, warnings } = useForm();
  const instance = useField(['gitlab']);
  const [requestedSection, openSection] = useParam('section');
  const heading = useRef<HTMLHeadingElement>(null);

  const fields = listFields(getRootField('gitlab', schemas), instance.value);
  const listSectionFields = (id: SectionId) => fields.filter(({ path }) => getSectionId(path) === id);
  const visibleSections = sections.filter(({ id }) => isAddon(id) || listSectionFields(id).length > 0);
  const current = visibleSections.find(({ id }) => id === requestedSection) ?? sections[0];
  const nextSection = visibleSections[visibleSections.indexOf(current) + 1];
  const changedSections = planWrites(draft).flatMap(({ part, changes }) =>
    isAddon(part) ? [part] : changes.map(({ path }) => getSectionId(path)),
  );

  const goToSection = (id: SectionId) => {
    openSection(id);
    heading.current?.focus();
    scrollTo(0, 0);
  };
  function renderSectionIcon(id: SectionId) {
    if (fieldErrors.some(({ path }) => getSectionId(path) === id)) {
      return <CircleAlert className="tone-icon bad" role="img" aria-hidden={false} aria-label="has errors" />;
    }
    if (warnings.some(({ fieldPath }) => fieldPath.length > 0 && getSectionId(fieldPath) === id)) {
      return <TriangleAlert className="tone-icon warn" role="img" aria-hidden={false} aria-label="has warnings" />;
    }
    return changedSections.includes(id) && <span className="dot" role="img" aria-label="changed" />;
  }

  return (
    <div className="form-layout">
      <nav className="side-nav" aria-label="Sections">
        {visibleSections.map(({ id, title }) => (
          <button type="button" key={id} aria-current={id === current.id} onClick={() => openSection(id)}>
            {title}
            {renderSectionIcon(id)}
          </button>
        ))}
      </nav>
      <section className="card form" aria-labelledby="section-title">
        <div>
          <h2 id="section-title" ref={heading} tabIndex={-1}>
            {current.title}
          </h2>
          <p className="muted">
            {current.description}
            {isAddon(current.id) && <ReadMore link={prerequisitesUrl}>Prerequisites</ReadMore>}
          </p>
        </div>
        {current.id === 'values' && <MaskedValuesNotice body={draft.base.gitlab} />}
        {isAddon(current.id) ? (
          <AddonSection key={current.id} addon={current.id} unavailable={unavailable} />
        ) : (
          <div className="fields" key={current.id} data-pointer="/gitlab">
            <ErrorList errors={instance.errors} />
            {current.id === 'basics' && <WarningList warnings={instance.warnings} />}
            {current.id === 'basics' && !draft.base.gitlab && <IdentityFields />}
            <Fields fields={listSectionFields(current.id)} />
          </div>
        )}
        {nextSection && (
          <div className="form-foot actions end">
            <Button onClick={() => goToSection(nextSection.id)}>
              Next: {nextSection.title} <ArrowRight />
            </Button>
          </div>
        )}
      </section>
    </div>
  );
}
