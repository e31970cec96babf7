// What a picture must not show: everything that a snapshot leaves out or replaces.
import { FIELD } from '../dom/nearby-text.ts';
import { startsOffLimits } from '../dom/marks.ts';
import { squash } from '../dom/page-text.ts';
import { childrenOf, is, isElement, isText } from '../dom/rendered-tree.ts';
import { noteSecretsInSteps } from '../privacy/note-secrets.ts';
import { HIDDEN, redact } from '../privacy/sanitize.ts';
import { currentValue, isSecret } from '../privacy/secret-fields.ts';
import { tellableText } from '../privacy/secret-text.ts';
import { inSlices, scan } from '../read/scan.ts';
import type { Walk } from '../read/walker.ts';

/** It goes through the whole tree, because a picture also shows what a snapshot passes over, as behind a dialog. */
export async function findWithheld(): Promise<Set<Element | Text>> {
  const { lines, behind } = await scan('page');
  const withheld = new Set<Element | Text>();
  // The first pass may meet a secret in a root that no snapshot enters, after a text that repeats it.
  for (let pass = 0; pass < 2; pass++) await inSlices(visit(document.documentElement, [], withheld));
  // A line joins the cells of a row, so it may show a secret that none of them does alone.
  for (const { text, pieces = [] } of [...lines, ...behind].filter(({ text }) => text.includes(HIDDEN))) {
    const lost = pieces.filter((piece) => !text.includes(squash(piece.text)));
    for (const node of lost.flatMap(({ element }) => childrenOf(element)).filter(isText)) withheld.add(node);
  }
  return withheld;
}

/** `run` gathers the texts that are read together, which are those of one block. */
function* visit(element: Element, run: Text[], withheld: Set<Element | Text>): Walk {
  yield;
  if (startsOffLimits(element) || showsSecret(element)) return void withheld.add(element);
  const { display } = getComputedStyle(element);
  if (display === 'none') return;
  const frame = is(element, 'iframe') ? element.contentDocument : undefined;
  const root = frame ?? element.shadowRoot;
  if (root) yield* noteSecretsInSteps(root);
  const texts = /^(inline|contents)/.test(display) ? run : [];
  for (const child of frame?.documentElement ? [frame.documentElement] : childrenOf(element)) {
    if (isElement(child)) yield* visit(child, texts, withheld);
    else if (isText(child)) texts.push(child);
  }
  if (texts !== run) for (const text of secretsAmong(texts)) withheld.add(text);
}

function secretsAmong(texts: Text[]): Text[] {
  const told = ['', ' '].map((gap) => redact(squash(texts.map(tellableText).join(gap))));
  if (!told.some((text) => text.includes(HIDDEN))) return [];
  // A short piece of a secret may also stand elsewhere in the block, so anything with a digit goes.
  const isTold = (text: Text): boolean =>
    !/\p{Nd}/u.test(text.data) && told.every((all) => all.includes(squash(text.data)));
  return texts.filter((text) => tellableText(text) !== text.data || !isTold(text));
}

function showsSecret(element: Element): boolean {
  const isField = element.matches(FIELD);
  if (isField && currentValue(element) && isSecret(element)) return true;
  if (is(element, 'select') && [...element.options].some(startsOffLimits)) return true;
  const shown = is(element, 'input', 'textarea')
    ? `${element.value} ${element.placeholder}`
    : is(element, 'select')
      ? element.textContent
      : element.getAttribute('alt');
  return !!shown && redact(squash(shown)) !== squash(shown);
}
