// The rarer tools are offered only once the page has shown a use for them. They then stay, for the prompt cache.
import { isEditor, isTextField } from '../dom/roles.ts';
import type { Line } from './lines.ts';

type Use = 'drag' | 'edit';

const LONG_VALUE = 30;
const seen = new Set<Use>();

export const hasUseFor = (use: Use): boolean => seen.has(use);

export function noteUses(lines: Line[]): void {
  if (!seen.has('drag') && lines.some(mayBeDragged)) seen.add('drag');
  if (!seen.has('edit') && lines.some(holdsText)) seen.add('edit');
}

/** Many sortable lists and boards give no sign of it, so any list of plain items counts, as does talk of dragging. */
function mayBeDragged({ element, text, state }: Line): boolean {
  if (state === undefined)
    return !!element.closest('li,[role=listitem]') || /drag|reorder/i.test(text) || isInStack(element);
  return /^(draggable|slider|canvas|drawing|box)\b/.test(text) || state.includes('draggable');
}

/** One of several boxes of the same class. */
const isInStack = ({ className, nextElementSibling }: Element): boolean =>
  !!className && className === nextElementSibling?.className;

const holdsText = ({ element }: Line): boolean =>
  isEditor(element) || (isTextField(element) && (element.type === 'textarea' || element.value.length > LONG_VALUE));
