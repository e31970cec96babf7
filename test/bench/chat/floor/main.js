import { deltas } from './deltas.js';

document.querySelector('#host').innerHTML = `
  <div id="log" style="width:420px;height:600px;overflow:auto;white-space:pre-wrap;font-size:14px"></div>
  <textarea style="width:414px"></textarea>`;
const log = document.querySelector('#log');
const input = document.querySelector('textarea');
const messages = [...bench.history];

function addMessage(text) {
  const node = new Text(text);
  log.appendChild(document.createElement('p')).append(node);
  return node;
}

async function reply() {
  const node = addMessage('');
  let pending = '';
  const flush = () => {
    node.appendData(pending);
    pending = '';
    log.scrollTop = log.scrollHeight;
  };
  for (;;) {
    const calls = [];
    for await (const batch of deltas(settings.endpoint, messages)) {
      for (const { content, tool_calls = [] } of batch) {
        if (content && !pending) requestAnimationFrame(flush);
        pending += content ?? '';
        for (const { index, id, function: part } of tool_calls) {
          const call = (calls[index] ??= { id, args: '' });
          call.args += part.arguments;
          // Each tool starts as soon as its (flat) arguments are complete.
          if (call.args.endsWith('}')) call.result = bench.tool.run(JSON.parse(call.args));
        }
      }
    }
    if (!calls.length) return;
    for (const { id, result } of calls) messages.push({ role: 'tool', tool_call_id: id, content: await result });
  }
}

for (const { content } of messages.slice(-50)) addMessage(content);
log.scrollTop = log.scrollHeight;
input.addEventListener('keydown', (event) => {
  if (event.key !== 'Enter') return;
  event.preventDefault();
  messages.push({ role: 'user', content: input.value });
  addMessage(input.value);
  input.value = '';
  reply();
});
