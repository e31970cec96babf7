// A PDF's cost follows its pages and its text, which its size does not show. This scans for both in one pass, within
// fixed bounds. A full parser would let a stranger's file take any amount of the server's time.
import { Inflate } from 'fflate';

/** What a request's files may unpack to: in proportion to their size, so that a small upload is little work. */
const UNPACKED_BYTES = { base: 2 ** 21, perByte: 20, most: 24 * 2 ** 20 };
const MAX_STREAMS = 10_000;
const MAX_NESTING = 100;
/** Deflate expands a thousandfold at most, so a step of this size passes the bound by a few megabytes at most. */
const STEP_BYTES = 4096;
const ZLIB_HEADER_BYTES = 2;
/** How far before a stream its dictionary is looked for. */
const DICTIONARY_LENGTH = 2000;

/** A pattern for a name, in which any letter may be written by its code: `#50` for `P`. */
const name = (letters: string): string =>
  `/${letters.replace(/./g, (letter) => `(?:${letter}|#${letter.charCodeAt(0).toString(16)})`)}\\b`;

const IS_PACKED = new RegExp(name('Filter'), 'i');
const HOLDS_OBJECTS = new RegExp(name('ObjStm'), 'i');
const PAGE_TREE_TOKEN = new RegExp(
  `<<|>>|(${name('Type')}\\s*${name('Page')})|(${name('Kids')})|${name('Count')}\\s+\\+?(\\d+)`,
  'gi',
);
/** Pictures and fonts: most of a file's bytes, and none of its text. */
const IS_RESOURCE = /\/Subtype\s*\/(Image|Type1C|CIDFontType0C|OpenType)\b|\/Length1\b/;
const SHOWS_TEXT = /[)\]>]\s*(T[jJ]|['"])\s/;

export interface PdfSize {
  pages: number;
  characters: number;
}

/** Gives nothing if the pages cannot be counted, as when they are encrypted, or if the bounds are passed. */
export type MeasurePdf = (base64: string) => PdfSize | undefined;

/** The files that one measurer is given share its bounds. */
export function pdfMeasurer(): MeasurePdf {
  const room = { bytes: UNPACKED_BYTES.base, streams: MAX_STREAMS };
  let ungranted = UNPACKED_BYTES.most - UNPACKED_BYTES.base;
  return (base64) => {
    const grant = Math.min(ungranted, base64.length * UNPACKED_BYTES.perByte);
    ungranted -= grant;
    room.bytes += grant;
    return measure(base64, room);
  };
}

function measure(base64: string, room: { bytes: number; streams: number }): PdfSize | undefined {
  const file = decodeBase64(base64);
  if (file === undefined) return undefined;
  const objects: string[] = [];
  const opening = />>\s{0,20}stream\r?\n?/g;
  let characters = 0;
  let position = 0;

  for (let match; (match = opening.exec(file));) {
    if (--room.streams < 0) return undefined;
    const before = file.slice(position, match.index + '>>'.length);
    const dictionary = before.slice(-DICTIONARY_LENGTH).split('endobj').at(-1)!;
    const end = file.indexOf('endstream', opening.lastIndex);
    position = end < 0 ? file.length : end;
    const stored = file.slice(opening.lastIndex, position);
    opening.lastIndex = position;
    objects.push(before);
    if (IS_RESOURCE.test(dictionary)) continue;

    const content = IS_PACKED.test(dictionary) ? inflate(stored, room.bytes) : stored;
    room.bytes -= content?.length ?? 0;
    if (room.bytes < 0) return undefined;
    // Since PDF 1.5, the objects that describe pages may be packed into such streams.
    if (HOLDS_OBJECTS.test(dictionary)) {
      if (!content) return undefined;
      objects.push(content);
    } else if (content && SHOWS_TEXT.test(content)) {
      characters += countCharacters(content);
    }
  }
  objects.push(file.slice(position));
  const pages = countPages(objects.join('\n'));
  // Providers refuse, free of charge, what is not a PDF at all.
  return pages || !file.includes('%PDF-') ? { pages, characters } : undefined;
}

function decodeBase64(base64: string): string | undefined {
  try {
    return atob(base64);
  } catch {
    return undefined;
  }
}

/** Stops soon after `limit` bytes. Data that is encrypted, or packed some other way, gives nothing. */
function inflate(stored: string, limit: number): string | undefined {
  // It gives one character for each byte.
  const latin1 = new TextDecoder('latin1');
  let text = '';
  const inflater = new Inflate((bytes) => (text += latin1.decode(bytes)));
  try {
    for (let start = ZLIB_HEADER_BYTES; start < stored.length && text.length <= limit; start += STEP_BYTES) {
      const step = stored.slice(start, start + STEP_BYTES);
      inflater.push(new Uint8Array(step.length).map((_, index) => step.charCodeAt(index)));
    }
  } catch {
    // What was unpacked before the fault still counts against the limit.
  }
  return text || undefined;
}

/** The larger of the page objects found and the count that the page tree states. 0 if the objects make no sense. */
function countPages(objects: string): number {
  const open: { count?: number; hasKids?: boolean }[] = [];
  let found = 0;
  let stated = 0;
  for (const [token, page, kids, count] of objects.matchAll(PAGE_TREE_TOKEN)) {
    const dictionary = open.at(-1) ?? {};
    if (token === '<<') open.push({});
    else if (token === '>>') open.pop();
    else if (page) found++;
    else if (kids) dictionary.hasKids = true;
    else dictionary.count = Number(count);
    // Bookmarks have a count too, but no kids.
    if (dictionary.hasKids) stated = Math.max(stated, dictionary.count ?? 0);
    if (open.length > MAX_NESTING) return 0;
  }
  return Math.max(found, stated);
}

/** The length of a page's strings, which are written in parentheses or, at two digits a byte, in angle brackets. */
function countCharacters(content: string): number {
  let characters = 0;
  for (const [text] of content.matchAll(/\([^()]*\)|<[\da-f]*>/gi)) {
    characters += (text.length - 2) / (text.startsWith('<') ? 2 : 1);
  }
  return characters;
}
