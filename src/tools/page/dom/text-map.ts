// An element's text with its line breaks and spaces, and where each character of it is in the DOM.
import { startsOffLimits } from './marks.ts';
import { is, isElement, isText } from './rendered-tree.ts';

export interface TextMap {
  text: string;
  /** Each text node, with the place in `text` at which it starts. */
  nodes: { node: Text; start: number }[];
}

/** Private regions are left out. `read` gives a node's text, which is its data unless said otherwise. */
export function mapText(element: Element, read = (node: Text): string => node.data): TextMap {
  const map: TextMap = { text: '', nodes: [] };
  let isLineOpen = false;
  const endLine = (): void => {
    if (isLineOpen) map.text += '\n';
    isLineOpen = false;
  };
  const visit = (parent: Element): void => {
    const keepsSpace = getComputedStyle(parent).whiteSpace.match(/^(pre|break)/);
    for (const child of parent.childNodes) {
      if (isText(child) && (keepsSpace || isLineOpen || child.data.trim())) {
        map.nodes.push({ node: child, start: map.text.length });
        map.text += read(child).replace(keepsSpace ? /\u00a0/g : /\s/g, ' ');
        isLineOpen = true;
      } else if (isElement(child) && is(child, 'br')) {
        map.text += '\n';
        isLineOpen = false;
      } else if (isElement(child) && !startsOffLimits(child) && !child.matches('[aria-hidden=true],textarea,select')) {
        const { display } = getComputedStyle(child);
        if (display === 'none') continue;
        const isBlock = !/^(inline|contents)/.test(display);
        if (isBlock) endLine();
        visit(child);
        if (isBlock) endLine();
      }
    }
  };
  visit(element);
  return { ...map, text: map.text.replace(/\n$/, '') };
}

/** The stretch of the DOM between two places in the text. Where nodes meet, it keeps to the inner one. */
export function rangeOf({ nodes }: TextMap, from: number, to: number): Range {
  const last = nodes.findLast(({ start }) => start < to) ?? nodes[0]!;
  const first = from === to ? last : (nodes.findLast(({ start }) => start <= from) ?? nodes[0]!);
  const offsetIn = ({ node, start }: typeof first, at: number): number =>
    Math.min(Math.max(at - start, 0), node.length);
  const range = first.node.ownerDocument.createRange();
  range.setStart(first.node, offsetIn(first, from));
  range.setEnd(last.node, offsetIn(last, to));
  return range;
}
