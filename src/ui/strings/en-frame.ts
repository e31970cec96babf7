/** The strings that may show before the panel has loaded. */
export const frameEnglish = {
  placeholder: 'Ask anything…',
  retry: 'Retry',
  errorLoad: 'Part of the chat did not load. Try again, or else reload the page.',
};
