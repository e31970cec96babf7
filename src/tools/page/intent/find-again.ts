// Refs end with the page. An approval outlives it, so it carries a likeness of each target to find it again by.
import { shortHash } from '../../../common/short-hash.ts';
import { surfaceOf } from '../act/target.ts';
import { isOffLimits } from '../dom/marks.ts';
import { isRendered } from '../dom/rendered-tree.ts';
import { nameOf } from '../read/names.ts';
import { elementWithRef, giveRef, refOf } from '../read/refs.ts';
import { scanAffordably } from '../read/scan.ts';
import { lookalikesOf, settingOf } from './describe-target.ts';

/** The likeness is absent if it did not tell the target from others even then. */
type Mark = [ref: string, tag: string, likeness?: string];

const NEIGHBOURS = 3;

/** Refs of this page load. If one's element has gone, whatever took its place is something else. */
const marked = new Set<string>();

/** The `target` of an intent: the same for the very same elements, and for those that `findAgain` put in their place. */
export function identityOf(...targets: (Element | undefined)[]): string {
  const marks = targets.filter((target) => !!target).map(markOf);
  for (const [ref] of marks) marked.add(ref);
  return JSON.stringify(marks);
}

/** Whether every target is on the page. After a page load, one that is found beyond doubt gets its old ref back. */
export async function findAgain(identity: string): Promise<boolean> {
  const lost = (JSON.parse(identity) as Mark[]).filter(([ref]) => !elementWithRef(ref));
  if (!lost.length) return true;
  if (lost.some(([ref, , likeness]) => marked.has(ref) || !likeness)) return false;
  const { roots } = await scanAffordably();
  const found = lost.map((mark) => elementsLike(mark, roots));
  if (found.some((matches) => matches.length !== 1)) return false;
  lost.forEach(([ref], index) => {
    giveRef(found[index]![0]!, ref);
    marked.add(ref);
  });
  return true;
}

/** The first target if it shows, or else the only thing like it. For pointing, a copy that the page has drawn will do. */
export async function findShown(identity: string): Promise<Element | undefined> {
  const [mark] = JSON.parse(identity) as [Mark];
  const same = elementWithRef(mark[0]);
  if (same && isRendered(surfaceOf(same))) return same;
  const alike = elementsLike(mark, (await scanAffordably()).roots);
  return alike.length === 1 ? alike[0] : undefined;
}

function elementsLike([, tag, likeness]: Mark, roots: Iterable<Document | ShadowRoot>): Element[] {
  return [...roots]
    .flatMap((root) => [...root.querySelectorAll(CSS.escape(tag))])
    .filter((element) => !isOffLimits(element) && isRendered(surfaceOf(element)))
    .filter((element) => likeness?.startsWith(`${nameHashOf(element)} `) && likenessOf(element) === likeness);
}

function markOf(element: Element): Mark {
  const likeness = likenessOf(element);
  // Rows and cards are told apart by their words, so the nearest lookalikes stand for the rest.
  const all = lookalikesOf(element);
  const index = all.indexOf(element);
  const near = all.slice(Math.max(index - NEIGHBOURS, 0), index + NEIGHBOURS + 1);
  const hasTwin = near.some((other) => other !== element && isRendered(other) && likenessOf(other) === likeness);
  return hasTwin ? [refOf(element), element.localName] : [refOf(element), element.localName, likeness];
}

const nameHashOf = (element: Element): string => shortHash(nameOf(element));

function likenessOf(element: Element): string {
  const attributes = ['name', 'type', 'href', 'role'].map((name) => element.getAttribute(name));
  return `${nameHashOf(element)} ${shortHash(JSON.stringify([location.href, settingOf(element), attributes]))}`;
}
