// The controls beside the shop. Nothing here is needed to embed the agent.
import type { AgentChat } from 'agent-chat-element';
import 'agent-chat-element/inspector';
import { html, render, type TemplateResult } from 'lit';
import { modelCard, watchModel } from '../model-card.ts';
import type { ModelInfo } from '../model-info.ts';
import { playScript } from '../script.ts';
import { resetShop } from '../shop/store.ts';
import { tabs } from '../tabs.ts';
import { allowlistEditor, listed, type Decision } from './allowlist.ts';
import { embedPanel } from './embed.ts';
import { changeSettings, settings, settingsChanges } from './settings.ts';
import { playTourStop, TOUR } from './tour.ts';

/** Within reach of the small model. */
const PROMPTS = ['Add two mugs to my cart', 'How much is the kettle?', 'What is 19.99 times 37?', 'Cancel order 1042'];

/** Slow enough to follow, unless the visitor wants no animation. */
const TOUR_PACE = matchMedia('(prefers-reduced-motion)').matches ? {} : { callMs: 700, wordMs: 30 };

export function showWorkbench(chat: AgentChat): void {
  const aside = Object.assign(document.createElement('aside'), { id: 'workbench', ariaLabel: 'Demo controls' });
  // An agent that could operate the allowlist editor could allow itself anything.
  aside.toggleAttribute('data-agent-private', true);
  const notice = Object.assign(document.createElement('span'), { slot: 'notice' });
  let model: ModelInfo | undefined;
  let decision: Decision | undefined;

  function draw(): void {
    const { tab, tour } = settings();
    const panels = {
      'Try it': startPanel(chat, model),
      Allowlist: allowlistEditor(decision, () => void playTourStop(chat, TOUR.length - 1)),
      Embed: embedPanel(),
      Inspector: '',
    };
    render(
      html`
        <div class="row">
          <h2>&lt;agent-chat&gt;</h2>
          <a href="/demo/evaluation.html" target="_blank">Evaluate your model</a>
        </div>
        <p class="muted">One tag gives this shop an AI agent.</p>
        ${tabs(panels, tab, (name) => changeSettings({ tab: name }))}
        <agent-chat-inspector ?hidden=${tab !== 'Inspector'}></agent-chat-inspector>
      `,
      aside,
    );
    const waiting = model?.state === 'ready' ? undefined : model?.text;
    notice.textContent = tour ? 'Scripted tour: no model is answering.' : (waiting ?? '');
    if (notice.textContent) chat.append(notice);
    else notice.remove();
  }

  function update(): void {
    applySettings(chat);
    draw();
  }

  chat.suggestions = PROMPTS;
  chat.addEventListener('agent-policy', ({ detail }) => {
    decision = detail;
    draw();
  });
  chat.addEventListener('agent-approval', ({ detail }) => {
    decision = { name: detail.name, verdict: 'ask' };
    draw();
  });
  chat.addEventListener('agent-run-start', ({ detail }) => {
    if (detail.threadId !== settings().tour?.threadId) changeSettings({ tour: undefined });
  });
  chat.addEventListener('agent-run-end', ({ detail }) => {
    if (detail.threadId === settings().tour?.threadId) changeSettings({ tour: undefined });
  });
  settingsChanges.addEventListener('change', update);
  document.body.prepend(aside);
  update();
  void watchModel((info) => {
    model = info;
    if (info.state === 'ready' && settings().strongModel === info.local) changeSettings({ strongModel: !info.local });
    draw();
  });
}

function applySettings(chat: AgentChat): void {
  const { layout, theme, accent, tour } = settings();
  const stop = tour && TOUR[tour.index];
  chat.model = stop && playScript(stop.script, TOUR_PACE);
  chat.allow = stop?.allow ?? listed('allow');
  chat.ask = stop?.allow ? '' : listed('ask');
  chat.layout = layout;
  chat.theme = theme;
  chat.style.setProperty('--agent-chat-accent', accent);
  document.documentElement.style.colorScheme = theme;
}

function startPanel(chat: AgentChat, model: ModelInfo | undefined): TemplateResult {
  async function ask(prompt: string): Promise<void> {
    await chat.stop();
    // The small model does best with nothing else to read.
    await chat.threads.create();
    chat.open = true;
    await chat.send(prompt);
  }

  return html`
    ${modelCard(model)}
    <h3>Ask the model</h3>
    <div class="actions">${PROMPTS.map((prompt) => html`<button @click=${() => ask(prompt)}>${prompt}</button>`)}</div>
    <h3>Scripted tour</h3>
    <p class="muted">A script plays the model’s part, so it works before any model is ready. The rest is real.</p>
    <div class="actions tour">
      ${TOUR.map(({ title }, index) => html`<button @click=${() => playTourStop(chat, index)}>${title}</button>`)}
    </div>
    <button class="reset" @click=${() => resetShop()}>Reset the shop</button>
  `;
}
