import type { FieldError } from '../draft/fieldErrors';
import { toPointer } from '../json/pointer';

/** Moves the focus to the first field on the screen that has one of the errors. */
export function focusFirstError(fieldErrors: FieldError[]): void {
  const fieldElements = [...document.querySelectorAll<HTMLElement>('[data-pointer]')];
  const closestElements = fieldErrors.map(({ path }) =>
    fieldElements.findLast(({ dataset }) => `${toPointer(path)}/`.startsWith(`${dataset.pointer ?? ''}/`)),
  );
  const fieldElement = fieldElements.find((candidate) => closestElements.includes(candidate));
  const control =
    fieldElement?.querySelector<HTMLElement>('[aria-invalid="true"]') ??
    fieldElement?.querySelector<HTMLElement>('input:not([type="radio"]), select, .code-editor') ??
    fieldElement?.querySelector<HTMLElement>('input, button');
  control?.focus({ preventScroll: true });
  (control ?? fieldElement)?.scrollIntoView({ block: 'center' });
}
