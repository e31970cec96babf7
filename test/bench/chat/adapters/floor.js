// The floor: no library, no markdown. Appends the streamed text to a text node once per animation frame.
export default {
  root: new URL('../floor/', import.meta.url),
  selectors: { input: 'textarea', transcript: '#log' },
  mount: async ({ endpoint }) => {
    window.settings = { endpoint };
    await bench.load('main.js');
  },
};
