// Snapshots and changes, written out for the model.
import { ToolError } from '../../../agent/tools/tool.ts';
import { describeAddress } from '../privacy/describe-address.ts';
import { formatLine, type Line } from './lines.ts';
import { isOffLimits, sanitize } from '../privacy/secret-fields.ts';
import { describeScroll } from '../dom/sight.ts';
import { scan, scanAffordably, type Scope, type Snapshot } from './scan.ts';
import { asData, clip, estimateTokens } from '../dom/page-text.ts';

const PART_TOKENS = 2500;
const SHORT_PAGE_TOKENS = 1200;
const CHANGE_TOKENS = 600;
const MAX_GONE_LINES = 5;
const MODAL_NOTE = 'A dialog is open. The page behind it cannot be used until it closes.';

/** Later parts come from the same reading as the first, so that no line is skipped or told twice. */
let reading: { scope: Scope; address: string; parts: Line[][]; modal?: Element } | undefined;

export function forgetReading(): void {
  reading = undefined;
}

export const pageTitle = (): string =>
  isOffLimits(document.body) || document.querySelector('head>title[data-agent-private]')
    ? ''
    : clip(sanitize(document.title), 200);

/** Without a scope, a short page is read whole, and a long one as far as it is on screen. */
export async function readPage(wanted?: Scope, part = 1): Promise<string> {
  if (part === 1 || reading?.address !== location.href || (wanted && reading.scope !== wanted)) {
    let snapshot = await (wanted ? scan(wanted) : scanAffordably());
    if (!wanted && part === 1 && paginate(snapshot.lines, SHORT_PAGE_TOKENS).length > 1)
      snapshot = await scan('viewport');
    reading = { ...snapshot, address: location.href, parts: paginate(snapshot.lines, PART_TOKENS) };
  }
  const { scope, parts, modal } = reading;
  const lines = parts[part - 1];
  if (!lines) throw new ToolError('invalid_arguments', `There is no part ${part}. The last is ${parts.length}.`);
  const content = lines.filter(({ element }) => part === 1 || !isOffLimits(element)).map((line) => formatLine(line));
  const distance = scope === 'viewport' && !modal && describeScroll(document.scrollingElement ?? document.body);
  return [
    asData(part === 1 ? [`Title: ${pageTitle()}`, ...content] : content),
    modal && MODAL_NOTE,
    part < parts.length &&
      `Part ${part} of ${parts.length}. For more, call page_read with scope "${scope}" and part ${part + 1}.`,
    distance && `${distance}. Use page_find, or page_read with scope "page".`,
  ]
    .filter(Boolean)
    .join('\n');
}

let arrivedAt: string | undefined;

/** Whether a call led to this address, so that its result showed the page. */
export const wasLedHere = (): boolean => arrivedAt === location.href;

export async function reportArrival(): Promise<string> {
  arrivedAt = location.href;
  const view = await readPage();
  return `Now at ${describeAddress(location)}\n${view}`;
}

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

/** The lines that `others` lacks. Text is known by its words, a control also by its element, since refs follow that. */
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

export function paginate(lines: Line[], budget: number): Line[][] {
  const parts: Line[][] = [[]];
  let used = 0;
  for (const line of lines) {
    const cost = estimateTokens(line.text) + (line.state === undefined ? 0 : 3 + estimateTokens(line.state));
    if (used && used + cost > budget) {
      parts.push([]);
      used = 0;
    }
    parts.at(-1)!.push(line);
    used += cost;
  }
  return parts;
}
