import { expect } from 'chai';
import '../../src/inspector.ts';
import { MAX_RUNS } from '../../src/inspector/trace.ts';

describe('<agent-chat-inspector>', () => {
  const realNow = Date.now;
  let host, inspector, chat;

  function emit(at, name, detail = {}) {
    Date.now = () => at;
    chat.dispatchEvent(new CustomEvent(`agent-${name}`, { bubbles: true, detail: { threadId: 't', ...detail } }));
    Date.now = realNow;
  }

  beforeEach(() => {
    host = document.body.appendChild(document.createElement('div'));
    host.innerHTML = '<div id="chat"></div><agent-chat-inspector for="chat"></agent-chat-inspector>';
    [chat, inspector] = host.children;
  });
  afterEach(() => host.remove());

  it('draws calls that ran together as overlapping, with tokens and the deciding rule', async () => {
    emit(1000, 'request', { request: { messages: [] } });
    emit(1200, 'response', { usage: { inputTokens: 30, outputTokens: 12 } });
    for (const callId of ['a', 'b']) {
      emit(1200, 'policy', { callId, name: 'look', capability: 'look', verdict: 'allow', rule: 'shop.test: *' });
      emit(1200, 'tool-call', { callId, name: 'look' });
    }
    emit(1800, 'tool-result', { callId: 'a', name: 'look', durationMs: 300 });
    emit(1800, 'tool-result', { callId: 'b', name: 'look', durationMs: 600 });
    emit(2000, 'run-end', { status: 'done' });
    await inspector.updateComplete;
    const bars = [...inspector.shadowRoot.querySelectorAll('i.call')].map(
      ({ style }) => `${style.left} ${style.width}`,
    );
    expect(bars).to.eql(['20% 30%', '20% 60%']);
    expect(inspector.shadowRoot.textContent).to.contain('42 tokens').and.contain('shop.test: *');
  });

  it('shows a prompt as text', async () => {
    emit(1, 'message', { role: 'user', text: '<img src=x>' });
    await inspector.updateComplete;
    expect(inspector.shadowRoot.querySelector('h3').textContent).to.equal('<img src=x>');
  });

  it('ignores other agents, and stops when it is removed', () => {
    chat.id = 'other';
    emit(1, 'run-start');
    chat.id = 'chat';
    inspector.remove();
    emit(2, 'run-start');
    expect(inspector.runs).to.eql([]);
  });

  it('keeps only the latest runs', () => {
    for (let at = 1; at <= MAX_RUNS + 5; at++) emit(at, 'run-end', { runId: `run-${at}`, status: 'done' });
    expect(inspector.runs.map(({ start }) => start))
      .to.have.length(MAX_RUNS)
      .and.not.include(5);
  });
});
