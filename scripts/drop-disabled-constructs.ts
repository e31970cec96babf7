import type { Plugin } from 'vite';

const EXPORTS = { 'html-flow': 'htmlFlow', 'html-text': 'htmlText', 'character-reference': 'characterReference' };

/** The Markdown renderer switches these parts of micromark off by name, so their names are all that it needs. */
export function dropDisabledConstructs(): Plugin {
  return {
    name: 'drop-disabled-constructs',
    enforce: 'pre',
    load: {
      filter: { id: /\/micromark-core-commonmark\/lib\// },
      handler(id) {
        const name = Object.entries(EXPORTS).find(([file]) => id.endsWith(`/${file}.js`))?.[1];
        return name && `export const ${name} = { name: '${name}' };`;
      },
    },
  };
}
