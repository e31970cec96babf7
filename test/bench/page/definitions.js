// Tokens in the default instructions, the longest hint and the tool definitions, as they are sent in a Chat Completions request.
import { runInNewContext } from 'node:vm';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { save } from './lib/cli.js';

const stdin = {
  contents: `export { pageTools } from './tools/page/index.ts'; export { HOW_TO } from './tools/page/navigation/whereabouts.ts';
    export { DEFAULT_INSTRUCTIONS } from './policy/wire.ts';`,
  resolveDir: fileURLToPath(new URL('../../../src', import.meta.url)),
};
const { outputFiles } = await build({ stdin, bundle: true, write: false, globalName: 'entry' });
const [tools, instructions] = runInNewContext(
  `${outputFiles[0].text}; [entry.pageTools(), entry.DEFAULT_INSTRUCTIONS + entry.HOW_TO.goOrSubmit]`,
  {
    document: new EventTarget(),
    addEventListener() {},
    location: { href: '' },
    performance,
    window: {},
  },
);

function measure(offer, offered) {
  const definitions = offered.map(({ name, description, inputSchema: parameters }) => ({
    type: 'function',
    function: { name, description, parameters },
  }));
  return { offer, tools: offered.length, tokens: countTokens(JSON.stringify(definitions)) + countTokens(instructions) };
}

const byWildcard = tools.filter(({ optIn }) => !optIn);
const rows = [
  measure(
    'at first',
    byWildcard.filter((tool) => tool.available?.() ?? true),
  ),
  measure('at most', byWildcard),
  measure(
    'a guide that cannot act',
    tools.filter(({ capability }) => /^page\.(read|guide)$/.test(capability)),
  ),
  measure('at most, with page.guide named', tools),
];
save('definitions.json', rows);
console.table(rows);
