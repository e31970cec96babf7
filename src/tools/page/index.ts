import type { Tool } from '../../agent/tools/tool.ts';
import { pageClick, pageFill, pagePress } from './act-tools.ts';
import { pageNavigate } from './navigate-tool.ts';
import { describeContext, describeHowToAct } from './navigation/whereabouts.ts';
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
    ...needing('page.act', { ...pageClick, context: describeHowToAct }, pageFill, pagePress),
    ...needing('page.navigate', pageNavigate),
  ];
}
