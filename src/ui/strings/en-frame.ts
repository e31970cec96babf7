/** The strings that may show before the panel has loaded. */
export const shellEnglish = {
  placeholder: 'Ask anything…',
  errorLoad: 'Part of the chat did not load. Reload the page.',
};
