// Writes a snapshot out for the model, in parts that each fit a token budget.
import { ToolError } from '../../../agent/tools/tool.ts';
import { isOffLimits } from '../dom/marks.ts';
import { asData, clip } from '../dom/page-text.ts';
import { describeScroll } from '../dom/sight.ts';
import { sanitize } from '../privacy/sanitize.ts';
import { formatLine, paginate, type Line } from './lines.ts';
import { scan, scanAffordably, type Scope } from './scan.ts';

const PART_TOKENS = 2500;
const SHORT_PAGE_TOKENS = 1200;
export const MODAL_NOTE = 'A dialog is open, and waits for one of these controls to be used.';

/** Later parts come from the same reading as the first, so that no line is skipped or told twice. */
let reading: { scope: Scope; address: string; parts: Line[][]; modal?: Element } | undefined;

/** Undefined before the first reading. Once false it stays so, for the prompt cache. */
let hasAlwaysFitted: boolean | undefined;

/** Whether every reading has shown the whole page, which leaves nothing to search for. */
export const isAllInView = (): boolean => !!hasAlwaysFitted;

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
  hasAlwaysFitted = hasAlwaysFitted !== false && scope === 'page' && parts.length === 1;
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
