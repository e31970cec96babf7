// The app is in peers/assistant-ui/.
export default {
  root: new URL('../peers/dist/assistant-ui/', import.meta.url),
  selectors: { input: 'textarea', transcript: '.viewport' },
  mount: async ({ endpoint }) => {
    window.settings = { endpoint };
    await Promise.all([bench.load('main.css'), bench.load('main.js')]);
  },
};

export const variants = {
  // Streamdown (block-wise markdown) and a virtualised thread, both of which its guides describe.
  tuned: { root: new URL('../peers/dist/assistant-ui-tuned/', import.meta.url) },
};
