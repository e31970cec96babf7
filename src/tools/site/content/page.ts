import { redact } from '../../page/privacy/sanitize.ts';

/** What a page says, whether that came from its HTML, from Markdown or from the index. */
export interface Page {
  url: URL;
  title: string;
  sections: Section[];
}

/** A heading and the lines under it, up to the next. The text before the first heading has an empty one. */
export interface Section {
  heading: string;
  /** The fragment that leads to the heading, if the page has one. */
  id?: string;
  lines: string[];
}

export function textLength(sections: Section[]): number {
  return sections.flatMap(({ lines }) => lines).reduce((length, line) => length + line.length, 0);
}

/** Groups items, in order, so that only a group of one is ever longer than the limit. */
export function pack<Item>(items: Item[], limit: number, lengthOf: (item: Item) => number): Item[][] {
  const groups: Item[][] = [];
  let room = -Infinity;
  for (const item of items) {
    if (lengthOf(item) > room) {
      groups.push([]);
      room = limit;
    }
    groups.at(-1)!.push(item);
    room -= lengthOf(item);
  }
  return groups;
}

/** Cuts a section's text into pieces within the limit: between lines, or else after a sentence, or else after a word. */
export function piecesOf({ lines }: Section, limit: number): string[] {
  const part = new RegExp(
    String.raw`.{1,${limit}}$|.{0,${limit - 1}}(?:[.!?](?= )|[。！？])|.{1,${limit}}(?= )|.{1,${limit}}`,
    'gsu',
  );
  // Half of a card number, or a password without its caption, could no longer be told for a secret.
  const cut = (line: string): string[] => Array.from(redact(line).matchAll(part), ([text]) => text.trim());
  const parts = lines.flatMap((line) => (line.length > limit ? cut(line) : line));
  return pack(parts, limit, ({ length }) => length + 1).map((group) => group.join('\n'));
}
