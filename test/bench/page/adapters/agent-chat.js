// Our tools, called as the gate calls them. A snapshot is every part of a reading.
import { pageTools } from '../../../../src/tools/page/index.ts';
import { elementWithRef, refOf } from '../../../../src/tools/page/read/refs.ts';

export function create({ scope }) {
  const tools = Object.fromEntries(pageTools().map((tool) => [tool.name, tool]));
  const context = { signal: new AbortController().signal, callId: 'bench', allows: () => true };
  const call = async (name, args) => {
    await tools[name].intent?.(args); // before approval
    await tools[name].intent?.(args); // and before execution
    return tools[name].execute(args, context);
  };
  let text = '';
  return {
    async snapshot() {
      const parts = [];
      do parts.push(await call('page_read', { scope, part: parts.length + 1 }));
      while (/^Part \d+ of \d+\./m.test(parts.at(-1).split('</page>')[1]));
      return (text = parts.join('\n'));
    },
    listed: () => Array.from(text.matchAll(/\[(e\d+)\]/g), ([, ref]) => elementWithRef(ref)),
    click: (element) => call('page_click', { ref: refOf(element) }),
    fill: (element, value) => call('page_fill', { fields: [{ ref: refOf(element), value }] }),
  };
}
