import type { Tool } from '../../agent/tools/tool.ts';
import { pageClick } from './click-tool.ts';
import { pageDrag } from './drag-tool.ts';
import { pageEdit } from './edit-tool.ts';
import { pageFill } from './fill-tool.ts';
import { pageHover } from './hover-tool.ts';
import { pageLook } from './look-tool.ts';
import { pageNavigate } from './navigate-tool.ts';
import { describeContext, describeHowToAct } from './navigation/whereabouts.ts';
import { pagePress } from './press-tool.ts';
import { watchFields } from './privacy/early-watch.ts';
import { noteParameters } from './privacy/withheld-parameters.ts';
import { pageFind, pageRead, pageShow, pageWait } from './read-tools.ts';
import { keepRefCount } from './read/refs.ts';
import { watchSelection } from './read/selection.ts';

/** The tools that read and operate the page that the widget is on. */
export function pageTools(): Tool[] {
  watchSelection();
  watchFields();
  keepRefCount();
  addEventListener('formdata', noteParameters, true);
  const needing = (capability: string, ...tools: Tool[]): Tool[] =>
    tools.map((tool) => ({ context: describeContext, ...tool, capability, pinned: true }));
  return [
    ...needing('page.read', pageRead, pageFind, pageShow, pageWait),
    ...needing(
      'page.act',
      { ...pageClick, context: describeHowToAct },
      pageFill,
      pagePress,
      pageHover,
      pageDrag,
      pageEdit,
    ),
    ...needing('page.navigate', pageNavigate),
    ...needing('screen.read', pageLook),
  ];
}
