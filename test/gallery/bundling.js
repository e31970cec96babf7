/** esbuild's options for a page of the gallery's libraries. */
export const BUNDLING = {
  bundle: true,
  write: false,
  outfile: 'page.js',
  jsx: 'automatic',
  alias: { vue: 'vue/dist/vue.esm-browser.prod.js' },
  define: { 'process.env.NODE_ENV': '"production"' },
  loader: Object.fromEntries(['.png', '.svg', '.woff', '.woff2', '.ttf', '.eot'].map((type) => [type, 'dataurl'])),
  logLevel: 'error',
};
