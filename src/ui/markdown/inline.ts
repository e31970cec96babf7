import { normalizeIdentifier } from 'micromark-util-normalize-identifier';
import { image, link, type Target } from './links-and-images.ts';
import { decodeEntities } from './entities.ts';
import { shape, textOf, type Child, type Shape } from './shape.ts';
import { find, type Token } from './tokens.ts';

export interface InlineContext {
  definitions: Map<string, Target>;
  imageHosts: readonly string[];
}

/** Deeper nesting is flattened, since browsers lay out very deep trees slowly or not at all. */
export const MAX_DEPTH = 24;

const TAGS: Record<string, string> = { emphasis: 'em', strong: 'strong', strikethrough: 'del' };

/** The contents of `parent` as text and inline shapes. Markers and other syntax yield nothing. */
export function inline(parent: Token | undefined, context: InlineContext, depth = 0): Child[] {
  const children: Child[] = [];
  for (const child of parent?.children.flatMap((token) => convert(token, context, depth)) ?? []) {
    // Line endings are shown as breaks, so the one after an explicit break would make two.
    if (child === '\n' && (children.at(-1) as Shape | undefined)?.tag === 'br') continue;
    if (typeof child === 'string' && typeof children.at(-1) === 'string') children.push(children.pop() + child);
    else children.push(child);
  }
  return children;
}

export function plainText(token: Token | undefined, context: InlineContext): string {
  return inline(token, context).map(textOf).join('');
}

export function labelOf(token: Token | undefined): string {
  return normalizeIdentifier(token?.text() ?? '');
}

/** The address and title in a `definition` or in the `resource` of an inline link. */
export function targetOf(token: Token, context: InlineContext): Target {
  const part = (name: string): Token | undefined => find(token, token.type + name);
  const address = find(part('Destination')?.children[0], `${token.type}DestinationString`);
  const title = find(part('Title'), `${token.type}TitleString`);
  return { address: plainText(address, context), title: plainText(title, context) || undefined };
}

function convert(token: Token, context: InlineContext, depth: number): Child | Child[] {
  const { type, children } = token;
  switch (type) {
    case 'data':
      // Models write <br> where Markdown has no line break, as in a table. It is the one tag that is obeyed.
      return token
        .text()
        .split(/(<br ?\/?>)/i)
        .flatMap((part, index) => (index % 2 ? shape('br') : decodeEntities(part) || []));
    case 'formula':
      return token.shape!;
    case 'characterEscape':
      return children[1]!.text();
    case 'lineEnding':
      return '\n';
    case 'hardBreakEscape':
    case 'hardBreakTrailing':
      return shape('br');
    case 'codeText':
      return shape('code', [children.map(codeText).join('')]);
    case 'emphasis':
    case 'strong':
    case 'strikethrough': {
      const content = inline(find(token, `${type}Text`), context, depth + 1);
      return depth < MAX_DEPTH ? shape(TAGS[type]!, content) : content;
    }
    case 'autolink':
    case 'literalAutolink': {
      const written = children[type === 'autolink' ? 1 : 0]!;
      const scheme = written.type.endsWith('Email') ? 'mailto:' : written.type.endsWith('Www') ? 'http://' : '';
      return link({ address: scheme + written.text() }, [written.text()]);
    }
    case 'link':
    case 'image': {
      const label = find(token, 'label', 'labelText');
      const resource = find(token, 'resource');
      const target = resource
        ? targetOf(resource, context)
        : context.definitions.get(labelOf(find(token, 'reference', 'referenceString') ?? label));
      const content = inline(label, context, depth + 1);
      if (!target) return content;
      return type === 'link' ? link(target, content) : image(target, content.map(textOf).join(''), context.imageHosts);
    }
    default:
      return [];
  }
}

function codeText(token: Token): string {
  return token.type === 'codeTextData' ? token.text() : token.type === 'lineEnding' ? ' ' : '';
}
