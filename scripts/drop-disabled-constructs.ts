import type { Plugin } from 'vite';
import { DISABLED_CONSTRUCTS } from '../src/ui/markdown/disabled.ts';

/** The Markdown renderer switches these parts of micromark off by name, so their names are all that it needs. */
export function dropDisabledConstructs(): Plugin {
  return {
    name: 'drop-disabled-constructs',
    transform: {
      filter: { id: /\/micromark\/lib\/constructs\.js$/ },
      handler(code) {
        return DISABLED_CONSTRUCTS.reduce((rest, name) => {
          // Its first mention is in the list of imports.
          if (!rest.includes(` ${name},`)) this.error(`micromark no longer imports ${name} where it is expected.`);
          return `const ${name} = { name: '${name}' };\n${rest.replace(` ${name},`, '')}`;
        }, code);
      },
    },
  };
}
