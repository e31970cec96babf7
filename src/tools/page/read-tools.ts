import { ToolError, type Tool } from '../../agent/tools/tool.ts';
import { say } from '../wording/say.ts';
import { scrollPage, type Direction } from './act/scroll.ts';
import { scrollTo, surfaceOf } from './act/target.ts';
import { asData, fold } from './dom/page-text.ts';
import { isRendered } from './dom/rendered-tree.ts';
import { flash } from './dom/ring.ts';
import { sleep } from './dom/settle.ts';
import { object, STRING } from './input-schemas.ts';
import { describeTarget } from './intent/describe-target.ts';
import { reportLoadedPage } from './navigation/arrival.ts';
import { reportChanges } from './read/changes.ts';
import { findOnPage } from './read/find.ts';
import { formatLine } from './read/lines.ts';
import { elementOf } from './read/lookup.ts';
import { quote } from './read/names.ts';
import { isAllInView, readPage } from './read/reading.ts';
import { scan, scanAffordably, type Scope } from './read/scan.ts';

const POINT_MS = 4000;
const POLL_MS = 150;
const MAX_WAIT_SECONDS = 30;

export const pageRead: Tool<{ scope?: Scope; part?: number }> = {
  name: 'page_read',
  description: 'Read the page, unless just shown it.',
  inputSchema: object({ scope: { type: 'string', enum: ['viewport', 'page'] }, part: { type: 'integer', minimum: 1 } }),
  readOnly: true,
  readsPage: true,
  execute: ({ scope, part }) => readPage(scope, part),
};

export const pageFind: Tool<{ query: string }> = {
  name: 'page_find',
  description: 'Search a long page.',
  inputSchema: object({ query: { type: 'string', minLength: 1 } }, 'query'),
  readOnly: true,
  available: () => !isAllInView(),
  execute: ({ query }) => findOnPage(query),
};

export const pageShow: Tool<{ ref?: string; scroll?: Direction }> = {
  name: 'page_show',
  description: 'Point at a ref without using it, or scroll.',
  inputSchema: object({ ref: STRING, scroll: { type: 'string', enum: ['down', 'up', 'top', 'bottom'] } }),
  intent: async ({ ref, scroll }) => ({
    summary: scroll || !ref ? say('scroll') : say('showTarget', describeTarget(await elementOf(ref))),
    changes: [],
  }),
  async execute({ ref, scroll }, { signal }) {
    if (scroll) return scrollPage(scroll, ref ? await elementOf(ref) : undefined, signal);
    if (!ref) throw new ToolError('invalid_arguments', 'Give ref to point at something, or scroll to scroll.');
    const element = surfaceOf(await elementOf(ref));
    if (!isRendered(element)) throw new Error(`${quote(element)} is hidden now.`);
    scrollTo(element);
    flash(element, POINT_MS);
    return `The visitor now sees ${quote(element)} highlighted. It was not clicked.`;
  },
  recover: reportLoadedPage,
};

export const pageWait: Tool<{ text?: string; seconds?: number }> = {
  name: 'page_wait',
  description: 'Wait while the page is loading.',
  inputSchema: object({ text: STRING, seconds: { type: 'number' } }),
  async execute({ text = '', seconds = 5 }, { signal }) {
    const limit = Math.min(seconds, MAX_WAIT_SECONDS);
    const deadline = performance.now() + limit * 1000;
    const wanted = fold(text);
    const before = await scanAffordably();
    for (let now = before; ; now = await scanAffordably()) {
      const { lines } = wanted && now.scope !== 'page' ? await scan('page') : now;
      const found = wanted && lines.find((line) => fold(`${line.text} ${line.state ?? ''}`).includes(wanted));
      const isOver = performance.now() >= deadline;
      const changes = (found || isOver || !wanted) && reportChanges(before, now);
      if (found) return `The text is there.\n${changes || asData([formatLine(found)])}`;
      if (wanted && isOver)
        throw new ToolError('timeout', `The text did not appear in ${limit} seconds.\n${changes}`.trim());
      if (changes || isOver) return changes || `Nothing changed in ${limit} seconds.`;
      await sleep(POLL_MS, signal);
    }
  },
  recover: reportLoadedPage,
};
