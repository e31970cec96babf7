import { shape, type Shape } from './shape.ts';

const SECTION_SIZE = 6000;

/**
 * Wraps blocks by about this many characters of source, so that the browser can skip whole sections when it lays out
 * and paints the end of a long text. The first section began at `start`, which may be before the source does.
 */
export function inSections(blocks: Shape[], start: number): Shape[] {
  const sections: Shape[] = [];
  for (const block of blocks) {
    const { line, decided, dependent } = block;
    const last = sections.at(-1);
    if (!last) sections.push({ ...shape('div'), line: start, decided: 0 });
    else if (line! - last.line! > SECTION_SIZE) sections.push({ ...shape('div'), line, decided, dependent });
    sections.at(-1)!.children.push(block);
  }
  return sections;
}
