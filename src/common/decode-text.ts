import { chardet } from 'jschardet';

/** The encodings that editors and spreadsheets save in: the detector's name for each, and `TextDecoder`'s. */
const LABELS: Record<string, string> = {
  'utf-8': 'utf-8',
  'utf-8-sig': 'utf-8',
  'utf-16': 'utf-16',
  cp1252: 'windows-1252',
  cp932: 'shift_jis',
  cp949: 'euc-kr',
  gb18030: 'gb18030',
  big5hkscs: 'big5',
};

/** A short text cannot tell these from Windows-1252 ("£" becomes "Ł"), so each is a candidate only where it is used. */
const REGIONAL_CODE_PAGES = {
  874: 'th',
  1250: 'cs hr hu pl ro sk sl',
  1251: 'be bg kk mk ru sr uk',
  1253: 'el',
  1254: 'tr',
  1255: 'he',
  1256: 'ar fa',
};
const { language } = new Intl.Locale(new Intl.DateTimeFormat().resolvedOptions().locale);
for (const [page, languages] of Object.entries(REGIONAL_CODE_PAGES)) {
  if (languages.split(' ').includes(language)) LABELS[`cp${page}`] = `windows-${page}`;
}

/**
 * A file's text, in whichever encoding it was saved, without a byte-order mark. Throws if the bytes are not text.
 * The detector is large, so a page must load this module on demand.
 */
export function decodeText(bytes: Uint8Array): string {
  const { encoding } = chardet.detect(bytes, { includeEncodings: Object.keys(LABELS), compatNames: false });
  // The detector has one name for both byte orders of UTF-16.
  const label = encoding === 'utf-16' && bytes[0] === 0xfe ? 'utf-16be' : LABELS[encoding ?? 'utf-8'];
  const decoder = new TextDecoder(label, { fatal: true });
  // Node 20 reads Windows-1252 as Latin-1, and so loses "€" and curly quotes, unless it is asked to stream.
  return decoder.decode(bytes, { stream: true }) + decoder.decode();
}
