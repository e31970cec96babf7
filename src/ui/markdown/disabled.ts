/** The parts of CommonMark that micromark is told to skip. The script-tag build leaves their code out. */
export const DISABLED_CONSTRUCTS = [
  // Raw HTML stays text.
  'htmlFlow',
  'htmlText',
  // Decoded in entities.ts, because micromark's browser build does it with `innerHTML`, which Trusted Types forbids.
  'characterReference',
  // These come back with link-syntax.ts.
  'autolink',
  'definition',
  'labelStartImage',
  'labelStartLink',
  'labelEnd',
];
