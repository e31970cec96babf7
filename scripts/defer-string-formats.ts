import { resolve } from 'node:path';
import type { Plugin } from 'vite';

/** Lets the JSON Schema validator load without its string formats. See src/agent/tools/schema/string-formats.ts. */
export function deferStringFormats(): Plugin {
  return {
    name: 'defer-string-formats',
    enforce: 'pre',
    resolveId(source, importer) {
      if (source === './format.js' && importer?.endsWith('@cfworker/json-schema/dist/esm/validate.js')) {
        return this.resolve(resolve(import.meta.dirname, '../src/agent/tools/schema/string-formats.ts'));
      }
    },
  };
}
