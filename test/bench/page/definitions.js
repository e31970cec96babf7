// Tokens in the eight tool definitions, as they are sent in a Chat Completions request.
import { runInNewContext } from 'node:vm';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';

const entry = fileURLToPath(new URL('../../../src/tools/page/index.ts', import.meta.url));
const { outputFiles } = await build({ entryPoints: [entry], bundle: true, write: false, globalName: 'entry' });
const tools = runInNewContext(`${outputFiles[0].text}; entry.pageTools()`, {
  document: new EventTarget(),
  addEventListener() {},
});
const definitions = tools.map(({ name, description, inputSchema: parameters }) => ({
  type: 'function',
  function: { name, description, parameters },
}));
console.log(`${tools.length} tool definitions: ${countTokens(JSON.stringify(definitions))} tokens`);
