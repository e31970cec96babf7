import type { Tool } from '../../agent/tools/tool.ts';
import type { Wording } from '../wording/en.ts';
import { say, titled } from '../wording/say.ts';
import { pageClick } from './click-tool.ts';
import { pageDrag } from './drag-tool.ts';
import { pageEdit } from './edit-tool.ts';
import { pageFill } from './fill-tool.ts';
import { pageGuide } from './guide-tool.ts';
import { findAgain } from './intent/find-again.ts';
import { showingPageOnMiss } from './intent/show-page-on-miss.ts';
import { pageLook } from './look-tool.ts';
import { pageMouse } from './mouse-tool.ts';
import { pageNavigate } from './navigate-tool.ts';
import { watchMoves } from './navigation/visitor-moves.ts';
import { describeContext, describeHowToAct } from './navigation/whereabouts.ts';
import { pagePress } from './press-tool.ts';
import { watchFields } from './privacy/early-watch.ts';
import { noteParameters } from './privacy/withheld-parameters.ts';
import { pageFind, pageRead, pageShow, pageWait } from './read-tools.ts';
import { holdsNewRef, keepRefCount } from './read/refs.ts';
import { watchSelection } from './read/selection.ts';

/** An action may raise a `confirm`, and the visitor may take their time over it. */
const NATIVE_DIALOG_MS = 600_000;

const GO_ON = 'Act on the page above.';

/** Sent on from a click that brought no new control, a small model would only click again. */
const leadOn: Tool['leadOn'] = ({ text, failed }) => (failed || holdsNewRef(text) ? GO_ON : undefined);

/** The tools that read and operate the page that the widget is on. */
export function pageTools(): Tool[] {
  watchSelection();
  watchFields();
  keepRefCount();
  addEventListener('formdata', noteParameters, true);
  watchMoves();
  const needing = (capability: string, tools: Partial<Record<keyof Wording, Tool>>): Tool[] =>
    Object.entries(tools).map(([title, tool]) =>
      titled(
        title as keyof Wording,
        showingPageOnMiss({
          context: describeContext,
          // The transcript keeps a summary, and so can name the call on a page that has not loaded these tools.
          intent: () => ({ summary: say(title as keyof Wording) }),
          findTarget: findAgain,
          ...(capability === 'page.act' && { timeoutMs: NATIVE_DIALOG_MS, sequential: true, leadOn }),
          ...tool,
          capability,
          pinned: true,
        }),
      ),
    );
  return [
    ...needing('page.act', {
      fill: { ...pageFill, leadOn: () => GO_ON },
      click: { ...pageClick, context: describeHowToAct },
      press: pagePress,
      mouse: pageMouse,
    }),
    ...needing('page.read', { read: pageRead, show: pageShow, wait: pageWait }),
    ...needing('page.navigate', { open: { ...pageNavigate, leadOn } }),
    ...needing('page.guide', { guide: pageGuide }),
    ...needing('screen.read', { look: pageLook }),
    // These come and go with the page, so they are last, where that costs a prompt cache the least.
    ...needing('page.read', { find: pageFind }),
    ...needing('page.act', { drag: pageDrag, edit: pageEdit }),
  ];
}
