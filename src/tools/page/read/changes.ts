// Tells the model how one snapshot differs from an earlier one.
import { isOffLimits } from '../dom/marks.ts';
import { asData, clip } from '../dom/page-text.ts';
import { formatLine, paginate, type Line } from './lines.ts';
import { MODAL_NOTE } from './reading.ts';
import type { Snapshot } from './scan.ts';

const CHANGE_TOKENS = 600;
const MAX_GONE_LINES = 5;

/** Empty when nothing changed. Lines about the `told` elements are left out. */
export function reportChanges(before: Snapshot, after: Snapshot, told: Element[] = []): string {
  const isNews = (line: Line): boolean => !told.includes(line.element);
  const added = subtract(after.lines, [...before.lines, ...before.behind]).filter(isNews);
  const stillThere = new Set(added.map((line) => line.element));
  const addedTexts = new Set(added.map((line) => line.text));
  const gone = subtract(before.lines, after.lines).filter(
    (line) => isNews(line) && !stillThere.has(line.element) && !addedTexts.has(line.text) && !isOffLimits(line.element),
  );
  // Notices and menus matter most, and are often last in the page.
  const [first = []] = paginate(
    [...added.filter((line) => line.layer), ...added.filter((line) => !line.layer)],
    CHANGE_TOKENS,
  );
  const lines = first.length ? ['New or changed:', ...first.map((line) => formatLine(line))] : [];
  const opened = after.modal && after.modal !== before.modal;
  if (gone.length && !opened) {
    const texts = gone.slice(0, MAX_GONE_LINES).map((line) => clip(line.text, 60));
    lines.push(
      `Gone: ${texts.join('; ')}${gone.length > texts.length ? `; and ${gone.length - texts.length} more lines` : ''}`,
    );
  }
  return [
    lines.length && asData(lines),
    opened && MODAL_NOTE,
    before.modal && !after.modal && 'The dialog closed.',
    first.length < added.length && `${added.length - first.length} more lines changed. Use page_find or page_read.`,
  ]
    .filter(Boolean)
    .join('\n');
}

/** The lines that `others` lacks. A control on a new element counts as new, because it has a new ref. */
function subtract(lines: Line[], others: Line[]): Line[] {
  const controls = new Map<Element, Line>();
  const texts = new Map<string, number>();
  for (const line of others) {
    if (line.state === undefined) texts.set(line.text, (texts.get(line.text) ?? 0) + 1);
    else controls.set(line.element, line);
  }
  return lines.filter(({ element, text, state }) => {
    if (state !== undefined) return controls.get(element)?.text !== text || controls.get(element)?.state !== state;
    const left = texts.get(text) ?? 0;
    texts.set(text, left - 1);
    return left <= 0;
  });
}
