// Tells the model how one snapshot differs from an earlier one.
import { isOffLimits } from '../dom/marks.ts';
import { asData, clip } from '../dom/page-text.ts';
import { diffLines } from './diff.ts';
import { formatLine, paginate, type Line } from './lines.ts';
import { MODAL_NOTE } from './reading.ts';
import type { Snapshot } from './scan.ts';

const CHANGE_TOKENS = 600;
const MAX_GONE_LINES = 5;
const MOVE_CONTEXT = 4;

/** Empty when nothing changed. Lines about the `told` elements are left out. */
export function reportChanges(before: Snapshot, after: Snapshot, told: Element[] = []): string {
  const isNews = (line: Line): boolean => !told.includes(line.element);
  const diff = diffLines(before.lines, after.lines);
  const wasBehind = before.behind.length ? diffLines(before.behind, after.lines).added : diff.added;
  const added = after.lines.filter((line) => diff.added.has(line) && wasBehind.has(line) && isNews(line));
  const stillThere = new Set(added.map((line) => line.element));
  const addedTexts = new Set(added.map((line) => line.text));
  const gone = diff.gone.filter(
    (line) => isNews(line) && !stillThere.has(line.element) && !addedTexts.has(line.text) && !isOffLimits(line.element),
  );
  const changed = withContext(after.lines, new Set(added), diff.moved).filter(isNews);
  // Notices and menus matter most, and are often last in the page.
  const [first = []] = paginate(
    [...changed.filter((line) => line.layer), ...changed.filter((line) => !line.layer)],
    CHANGE_TOKENS,
  );
  const heading = diff.moved.size ? 'New, changed or in a new order:' : 'New or changed:';
  const lines = first.length ? [heading, ...first.map((line) => formatLine(line))] : [];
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
    first.length < changed.length && `${changed.length - first.length} more lines changed. Use page_find or page_read.`,
  ]
    .filter(Boolean)
    .join('\n');
}

/** A change is misread without the text that stands between its lines, and a move without its new neighbours. */
function withContext(lines: Line[], added: Set<Line>, moved: Set<Line>): Line[] {
  const isChange = (line?: Line): boolean => !!line && (added.has(line) || moved.has(line));
  const near = (index: number, from: number, to: number): Line[] =>
    lines.slice(Math.max(index + from, 0), index + to + 1);
  return lines.filter(
    (line, index) =>
      isChange(line) ||
      near(index, -MOVE_CONTEXT, MOVE_CONTEXT).some((other) => moved.has(other)) ||
      (line.state === undefined && near(index, -2, -1).some(isChange) && near(index, 1, 2).some(isChange)),
  );
}
