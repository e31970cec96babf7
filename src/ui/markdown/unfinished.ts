import { isShape, shape, type Child } from './shape.ts';

/** Endings whose meaning the next few characters decide. Each is tried on what the ones before it leave. */
const UNDECIDED = [
  // A line of nothing but markers, or a link definition.
  /(?<=\n)(?:[-+*_=#>|:~`\d.) \t]{0,400}(?:\[[ x]?\]? ?)?|[ >]{0,9}(?:```|~~~|\[[^\]\n]{1,99}\]:).*)$/i,
  // The first row of a table, until the row of dashes is complete.
  /(?<=(?:^|\n)(?![ >]*\|).*\n)[ >]{0,9}\|.*\n?$/,
  // A link or an image. No two alternatives match the same text, which would take exponential time.
  /!?\[(?:[^[\]\n]|\[[^[\]\n]*\]){0,200}(?:\]?\[[^[\]\n]{0,99}|\](?:\((?:[^()\n]|\([^()\n]*\)){0,999}(?:\([^()\n]{0,99})?)?)?$/,
  // An autolink, a character reference, marks, or half a surrogate pair.
  /(?:<[\w:/.@?=&%#-]{0,200}|&#?\w{0,31}|[*_~`\\!]{1,9}|[\ud800-\udbff])$/,
];

/** Leaves off the end of a streaming `source` until it is clear what it is, but none of its first `keep` characters. */
export function holdBack(source: string, keep: number): string {
  const decided = UNDECIDED.reduce((rest, ending) => rest.replace(ending, ''), source);
  return source.slice(0, Math.max(decided.length, keep));
}

const OPENING_MARK = /`+|(?:\*\*\*?|~~|(?<![\p{L}\p{N}*_])(?:\*|__?))(?=[^\s*_]|$)/u;

/** Formats what follows an opening mark as if the closing one had arrived, so that the mark itself never shows. */
export function closeMarks(children: Child[]): Child[] {
  for (const [index, child] of children.entries()) {
    if (isShape(child)) {
      if (child.tag === 'label') child.children = closeMarks(child.children);
      continue;
    }
    const found = OPENING_MARK.exec(child);
    if (!found) continue;
    const [mark] = found;
    const rest = [child.slice(found.index + mark.length), ...children.slice(index + 1)];
    const tag = mark[0] === '`' ? 'code' : mark === '~~' ? 'del' : mark[1] ? 'strong' : 'em';
    const closed = shape(tag, tag === 'code' ? rest : closeMarks(rest));
    return [...children.slice(0, index), child.slice(0, found.index), closed].filter(Boolean);
  }
  return children;
}
