import type { Target } from './links-and-images.ts';
import { dependsOnOtherLines } from './cuts.ts';
import { inline, labelOf, MAX_DEPTH, plainText, targetOf, type InlineContext } from './inline.ts';
import { isShape, shape, type Child, type Shape } from './shape.ts';
import { find, findAll, tokenize, type Token } from './tokens.ts';

export interface ParseOptions extends InlineContext {
  copyLabel: string;
}

export interface Parsed {
  blocks: Shape[];
  /** Each paragraph, heading, cell and code block, in order, with the offset at which it ends. */
  leaves: [leaf: Shape, end: number][];
  definitions: [label: string, target: Target, end: number][];
}

/** Lines of code and rows of a table are grouped by this many characters. Only the last group is parsed again. */
const GROUP_SIZE = 600;
/** A short row is filled with empty cells only this far, or a little text could ask for millions of them. */
const MAX_PADDED_CELLS = 20;

/** Turns `source` into shapes. Its first `resumed` characters only reopen the blocks that the rest continues. */
export function parseBlocks(source: string, resumed: number, options: ParseOptions): Parsed {
  const tokens = tokenize(source, options.definitions.keys());
  const context = { ...options, definitions: new Map(options.definitions) };
  const leaves: Parsed['leaves'] = [];
  const definitions: Parsed['definitions'] = [];
  const dependent = new Set<number>();

  function define(token: Token): void {
    if (token.type === 'definition') {
      const label = labelOf(find(token, 'definitionLabel', 'definitionLabelString'));
      if (context.definitions.has(label)) return;
      const target = targetOf(token, context);
      context.definitions.set(label, target);
      definitions.push([label, target, token.end]);
    } else if (/^(content|list|blockQuote)/.test(token.type)) token.children.forEach(define);
  }

  function place(block: Shape, { line, start }: Token, rest?: Partial<Shape>): Shape {
    return Object.assign(block, { line, decided: start, dependent: dependent.has(line) }, rest);
  }

  function leaf(tag: string, token: Token, content: Token | undefined, attributes?: Shape['attributes']): Shape {
    const block = shape(tag, inline(content, context), attributes);
    leaves.push([block, token.end]);
    return block;
  }

  /** A quote or list item. It is reopened by its own marker and an empty heading, which nothing can continue. */
  function container(tag: string, marker: Token, content: Token[], depth: number): Shape {
    const opener = `${source.slice(marker.line, marker.end).replace(/\S$/, '$& ')}#\n`;
    return place(shape(tag, blocks(content, depth + 1)), marker, { opener });
  }

  function paragraph(token: Token, content: Token): Shape {
    const block = leaf('p', token, token);
    const task = find(token, 'taskListCheck');
    if (task) {
      const checked = find(task, 'taskListCheckValueChecked') && '';
      block.children = [
        shape('label', [shape('input', [], { type: 'checkbox', disabled: '', checked }), ...block.children]),
      ];
    }
    // After a definition it may yet turn out to be that definition's title.
    return token.start === content.start ? place(block, token) : block;
  }

  function list(token: Token, depth: number): Shape {
    const items: [marker: Token, ...content: Token[]][] = [];
    for (const child of token.children) {
      if (child.type === 'listItemPrefix') items.push([child]);
      else items.at(-1)?.push(child);
    }
    const number = find(items[0]![0], 'listItemValue')?.text();
    const children = items.map(([marker, ...content]) => container('li', marker, content, depth));
    return place(shape(number ? 'ol' : 'ul', children, { start: number && `${+number}` }), token);
  }

  /** Adds `child` to the last of `groups`, or to a new one if that is full and `first` can start one. */
  function addToGroup(groups: Shape[], tag: string, child: Child, first: Token, canStart = true): void {
    const last = groups.at(-1);
    if (!last || (canStart && first.line - Math.max(last.line!, resumed) > GROUP_SIZE)) {
      groups.push(place(shape(tag), first));
    }
    groups.at(-1)!.children.push(child);
  }

  function code(token: Token): Shape {
    const [fence, closing] = findAll(token, 'codeFencedFence');
    const groups: Shape[] = [];
    const lines = token.children.filter(({ type }) => /^(codeFlowValue|lineEnding)/.test(type));
    for (const line of lines.slice(fence ? 1 : 0)) {
      const text = line.type === 'codeFlowValue' ? line.text() : '\n';
      addToGroup(groups, 'span', text, line, /\S/.test(text));
    }
    for (const group of groups) group.children = [group.children.join('')];

    const language = plainText(find(fence, 'codeFencedFenceInfo'), context);
    const copy = shape('button', [options.copyLabel], { type: 'button', 'aria-live': 'polite' });
    const heading = { ...shape('div', [shape('span', [language]), copy]), heading: true };
    const body = place(shape('code', groups, { 'data-language': language }), token);
    if (fence) body.opener = `${source.slice(token.line, fence.end)}\n`;
    if (fence && !closing) body.indent = source.slice(token.line, token.start).replace(/[^>\s]/g, ' ');
    leaves.push([body, fence && !closing ? token.end + 1 : token.end]);
    const pre = place(shape('pre', [body], { tabindex: '0', dir: 'ltr' }), token);
    return place(shape('div', [heading, pre], { class: 'code-block' }), token);
  }

  function table(token: Token): Shape {
    const head = find(token, 'tableHead')!;
    const alignments = findAll(find(head, 'tableDelimiterRow'), 'tableDelimiter').map((cell) => {
      const [left, right] = [/:-/, /-:/].map((colon) => colon.test(cell.text()));
      return right ? (left ? 'center' : 'right') : left ? 'left' : undefined;
    });
    const row = (line: Token | undefined, tag: string, type: string): Shape => {
      const cells = findAll(line, type);
      const cell = (align: string | undefined, column: number): Shape =>
        unescapePipes(leaf(tag, line!, find(cells[column], 'tableContent'), { align }));
      return shape('tr', alignments.slice(0, Math.max(cells.length, MAX_PADDED_CELLS)).map(cell));
    };
    const heading = shape('thead', head.end > resumed ? [row(find(head, 'tableRow'), 'th', 'tableHeader')] : []);
    const groups: Shape[] = [];
    for (const line of findAll(find(token, 'tableBody'), 'tableRow')) {
      addToGroup(groups, 'tbody', row(line, 'td', 'tableData'), line);
    }
    const opener = `${source.slice(token.line, head.end)}\n`;
    const body = place(shape('table', [{ ...heading, heading: true }, ...groups]), token, { opener });
    return place(shape('div', [body], { class: 'table-block', tabindex: '0' }), token, {
      decided: body.dependent ? Infinity : head.end,
    });
  }

  function block(token: Token, depth: number): Shape | Shape[] {
    if (dependsOnOtherLines(token, source, depth)) dependent.add(token.line);
    switch (token.type) {
      case 'content':
        return findAll(token, 'paragraph').map((child) => paragraph(child, token));
      case 'atxHeading': {
        if (token.start < resumed) return [];
        const level = find(token, 'atxHeadingSequence')!.text().length;
        return place(leaf(`h${level}`, token, find(token, 'atxHeadingText')), token);
      }
      case 'setextHeading': {
        const level = find(token, 'setextHeadingLine')!.text().includes('=') ? 1 : 2;
        const text = find(token, 'setextHeadingText')!;
        const heading = leaf(`h${level}`, token, text);
        return text.start === token.start ? place(heading, token) : heading;
      }
      case 'thematicBreak':
        return place(shape('hr'), token);
      case 'codeFenced':
      case 'codeIndented':
        return code(token);
      case 'table':
        return table(token);
      case 'blockQuote':
      case 'listOrdered':
      case 'listUnordered':
        if (depth >= MAX_DEPTH) return shape('p', [source.slice(token.start, token.end)]);
        if (token.type !== 'blockQuote') return list(token, depth);
        return container('blockquote', find(token, 'blockQuotePrefix')!, token.children, depth);
      default:
        return [];
    }
  }

  function blocks(siblings: Token[], depth: number): Shape[] {
    return siblings.flatMap((token) => block(token, depth));
  }

  tokens.forEach(define);
  const top = blocks(tokens, 0);
  for (const { attributes } of top) if (attributes.class !== 'code-block') attributes.dir = 'auto';
  return { blocks: top, leaves, definitions };
}

/** In a table `\|` stands for a pipe even inside code (GFM, example 200). */
function unescapePipes(parent: Shape): Shape {
  parent.children = parent.children.map((child) =>
    isShape(child) ? unescapePipes(child) : parent.tag === 'code' ? child.replaceAll('\\|', '|') : child,
  );
  return parent;
}
