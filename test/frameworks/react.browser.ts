import { expect } from 'chai';
import { createElement as h, createRef, StrictMode, useState } from 'react';
import { flushSync } from 'react-dom';
import { createRoot, hydrateRoot } from 'react-dom/client';
import { renderToString } from 'react-dom/server';
import { AgentChat, useAgentState, useAgentTool } from '../../src/react.ts';
import { scriptedModel } from '../../src/testing.ts';

describe('React, in strict mode', () => {
  let box, root, model, ref;
  let chats = 0;
  beforeEach(() => {
    box = document.body.appendChild(document.createElement('div'));
    [root, model, ref] = [undefined, scriptedModel(), createRef()];
    chats++;
  });
  afterEach(() => {
    root.unmount();
    box.remove();
  });

  const chat = (props) => h(AgentChat, { id: `chat-${chats}`, ref, model, allow: '*', history: 'memory', ...props });
  const render = (...children) => flushSync(() => (root ??= createRoot(box)).render(h(StrictMode, null, ...children)));
  const offered = () => model.requests.at(-1).tools?.map((tool) => tool.function) ?? [];
  async function run(...calls) {
    model.turns.push(...(calls.length ? [{ calls }] : []), 'Done.');
    expect((await ref.current.send('Go')).status).to.equal('done');
    const { messages } = model.requests.at(-1);
    return messages.slice(messages.length - calls.length).map(({ content }) => content);
  }

  function Counter({ description = 'Adds', ...options }) {
    const [count, setCount] = useState(0);
    async function execute({ amount }) {
      await Promise.resolve();
      setCount(count + amount);
      return `was ${count}`;
    }
    useAgentTool({ name: 'add', description, inputSchema: { type: 'object' }, execute }, options);
    return h('output', null, count);
  }

  function Size({ sizes }) {
    const [size, set] = useState('S');
    useAgentState({ name: 'size', description: 'The size', schema: { enum: sizes }, get: () => size, set });
    return h('output', null, size);
  }

  it('gives each call the state that the one before it left', async () => {
    render(h(Counter), chat());
    const results = await run(...[1, 2, 3].map((amount) => ({ name: 'add', args: { amount } })));
    expect(results).to.eql(['was 0', 'was 1', 'was 3']);
    expect(box.querySelector('output').textContent).to.equal('6');
  });

  it('offers a tool as last rendered, only while it is mounted, enabled and meant for this chat', async () => {
    for (const [props, expected] of [
      [{}, ['Adds']],
      [{ description: 'Sums' }, ['Sums']],
      [{ enabled: false }, []],
      [{ chat: 'another' }, []],
      [{ chat: `chat-${chats}` }, ['Adds']],
      [undefined, []],
    ]) {
      render(chat(), props && h(Counter, props));
      await run();
      expect(
        offered()
          .filter(({ name }) => name === 'add')
          .map(({ description }) => description),
      ).to.eql(expected);
    }
  });

  it('reads and writes state, by the latest schema', async () => {
    const write = { name: 'state_write', args: { name: 'size', value: 'L' } };
    render(chat(), h(Size, { sizes: ['S', 'M'] }));
    expect((await run(write))[0]).to.contain('invalid_arguments');
    render(chat(), h(Size, { sizes: ['S', 'L'] }));
    expect(await run(write)).to.eql(['size is set.']);
    expect(offered().find(({ name }) => name === 'state_write').parameters.properties.value.enum).to.eql(['S', 'L']);
    expect(JSON.parse((await run({ name: 'state_read', args: { name: 'size' } }))[0]).value).to.equal('L');
  });

  it('sets, changes and clears props, and calls only the latest handler', async () => {
    const heard = [];
    const props = {
      layout: 'sidebar',
      maxSteps: 3,
      trustWebmcp: true,
      policy: {},
      suggestions: ['a'],
      className: 'wide',
    };
    render(chat({ ...props, onAgentRunEnd: () => heard.push('old') }));
    expect(ref.current).to.deep.include(props);
    render(chat({ trustWebmcp: false, policy: '/policy.json' }));
    expect(ref.current).to.include({ policy: '/policy.json', layout: 'launcher' });
    expect([ref.current.maxSteps, ref.current.trustWebmcp, ref.current.suggestions].filter(Boolean)).to.eql([]);
    render(chat({ onAgentRunEnd: ({ detail }) => heard.push(detail.text) }));
    await run();
    expect(heard).to.eql(['Done.']);
  });

  it('hydrates cleanly, with its options, listeners and tools', async () => {
    const heard = [];
    const errors = [];
    const app = h(
      StrictMode,
      null,
      h(Counter),
      chat({ user: 'ada', maxSteps: 3, onAgentRunEnd: () => heard.push('end') }),
    );
    box.innerHTML = renderToString(app);
    flushSync(() => (root = hydrateRoot(box, app, { onRecoverableError: (error) => errors.push(error) })));
    while (!ref.current) await new Promise(requestAnimationFrame);
    expect(await run({ name: 'add', args: { amount: 1 } })).to.eql(['was 0']);
    expect(ref.current).to.include({ user: 'ada', maxSteps: 3 });
    expect([heard, errors]).to.eql([['end'], []]);
  });
});
