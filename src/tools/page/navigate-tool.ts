import type { Tool } from '../../agent/tools/tool.ts';
import { say } from '../wording/say.ts';
import { act } from './act/act.ts';
import { object } from './input-schemas.ts';
import { intentOf } from './intent/page-intent.ts';
import { soundsWeighty } from './intent/routine.ts';
import { recover } from './navigation/departure.ts';
import { expectAddress, webAddress } from './navigation/destination.ts';
import { previousAddress } from './navigation/previous-address.ts';
import { isPlainLink, leadsTo, linksIn } from './navigation/site-links.ts';
import { noteMover } from './navigation/visitor-moves.ts';
import { describeAddress } from './privacy/describe-address.ts';
import { HIDDEN } from './privacy/sanitize.ts';
import { scanAffordably } from './read/scan.ts';

export const pageNavigate: Tool<{ url: string }> = {
  name: 'page_navigate',
  description: 'Go "back", or to a URL that you were given. Never guess one.',
  inputSchema: object({ url: { type: 'string', minLength: 1 } }, 'url'),
  async intent({ url }, context) {
    const destination = addressOf(url);
    const { roots } = await scanAffordably();
    const links = [...roots].flatMap(linksIn).filter((link) => leadsTo(link, destination));
    const plan = {
      summary: destination.origin === location.origin ? say('openAddress', describeAddress(destination)) : say('open'),
      targets: [],
      reaches: links,
      destination,
      routine: !soundsWeighty(destination.pathname + destination.search),
    };
    return intentOf(plan, context);
  },
  async execute({ url }, context) {
    const destination = addressOf(url);
    const perform = (): void => {
      if (isBack(url)) {
        noteMover('stepping call');
        return history.back();
      }
      // The site's own link lets its router change the view without a page load.
      const link = linksIn(document).find((link) => link.href === destination.href && isPlainLink(link));
      if (link) link.click();
      else location.assign(destination);
    };
    return act({ done: '', targets: [], destination, perform, awaited: expectAddress(destination) }, context);
  },
  recover,
};

const isBack = (url: string): boolean => url.trim().toLowerCase() === 'back';

function addressOf(url: string): URL {
  if (url.includes(HIDDEN)) throw new Error('Part of that address was withheld from you. Click its link instead.');
  if (!isBack(url)) return webAddress(url.trim());
  const previous = previousAddress();
  if (!previous) throw new Error('There is no earlier page of this site to go back to.');
  return new URL(previous);
}
