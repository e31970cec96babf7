/** An element to be, described as data so that it can be compared with the one on the page. */
export interface Shape {
  tag: string;
  attributes: Record<string, string | undefined>;
  children: Child[];
  /** Fills a new element, in place of `children`. It is called again only when the attributes change. */
  fill?(element: HTMLElement): void;
  /** Set once it is on the page. */
  element?: Element;
  /** For a block: where its first line begins in the source. */
  line?: number;
  /** For a block: it certainly starts at `line` once the line that holds this offset is complete. */
  decided?: number;
  /** For a block: how its first line reads depends on other lines, so parsing cannot resume there. */
  dependent?: boolean;
  /** For a block that holds others: source that opens it again, so that parsing can resume in its middle. */
  opener?: string;
  /** For a code block that is still open: what each further line of it starts with. */
  indent?: string;
  /** A table's or code block's heading, which is already on the page when parsing resumes below it. */
  heading?: boolean;
}

export type Child = Shape | string;

export function shape(tag: string, children: Child[] = [], attributes: Shape['attributes'] = {}): Shape {
  return { tag, attributes, children };
}

export function isShape(child: Child | undefined): child is Shape {
  return typeof child === 'object';
}

export function textOf(child: Child): string {
  return isShape(child) ? (child.attributes.alt ?? child.children.map(textOf).join('')) : child;
}
