// The controls beside the shop. Nothing here is needed to embed the agent.
import type { AgentChat } from 'agent-chat-element';
import 'agent-chat-element/inspector';
import { html, render } from 'lit';
import { watchModel } from '../model-card.ts';
import type { ModelInfo } from '../model-info.ts';
import { HEADING } from '../shop/assistant.ts';
import { tabs } from '../tabs.ts';
import { TRY_THE_ALLOWLIST } from '../tour.ts';
import { accountPanel, applyAccount } from './account.ts';
import { allowlistEditor, listed, type Decision } from './allowlist.ts';
import { appearanceControls, chatLanguage } from './appearance.ts';
import { embedPanel } from './embed.ts';
import { changeSettings, onSettingsChange, settings } from './settings.ts';
import { ask, PROMPTS, startPanel } from './start-panel.ts';

export function showWorkbench(chat: AgentChat): void {
  const aside = Object.assign(document.createElement('aside'), { id: 'workbench', ariaLabel: 'Demo controls' });
  // An agent that could operate the allowlist editor could allow itself anything.
  aside.toggleAttribute('data-agent-private', true);
  const notice = Object.assign(document.createElement('span'), { slot: 'notice' });
  const start = startPanel(chat, draw);
  let model: ModelInfo | undefined;
  let decision: Decision | undefined;

  function draw(): void {
    const { tab } = settings();
    const panels = {
      'Try it': start(model),
      Allowlist: allowlistEditor(decision, () => void ask(chat, TRY_THE_ALLOWLIST.prompt)),
      Account: accountPanel(chat, update),
      Embed: embedPanel(),
      Inspector: '',
    };
    render(
      html`
        <div class="row">
          <h2>&lt;agent-chat&gt;</h2>
          <a href="/demo/help-desk.html">A help desk in React</a>
          <a href="/demo/evaluation.html" target="_blank">Evaluate your model</a>
        </div>
        <p class="muted">One tag gives this shop an AI agent.</p>
        ${appearanceControls()} ${tabs(panels, tab, (name) => changeSettings({ tab: name }))}
        <agent-chat-inspector ?hidden=${tab !== 'Inspector'}></agent-chat-inspector>
      `,
      aside,
    );
    notice.textContent = model && model.state !== 'ready' ? model.text : '';
    if (notice.textContent) chat.append(notice);
    else notice.remove();
  }

  function update(): void {
    applySettings(chat);
    applyAccount(chat);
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
  onSettingsChange(update);
  addEventListener('languagechange', update);
  // Another tab may have signed in or out.
  addEventListener('focus', update);
  document.body.prepend(aside);
  update();
  void watchModel((info) => {
    model = info;
    if (info.state === 'ready' && settings().strongModel === info.local) changeSettings({ strongModel: !info.local });
    draw();
  });
}

function applySettings(chat: AgentChat): void {
  const { layout, theme, accent } = settings();
  chat.allow = listed('allow');
  chat.ask = listed('ask');
  chat.layout = layout;
  chat.theme = theme === 'device' ? undefined : theme;
  chat.lang = chatLanguage();
  chat.dir = chat.lang === 'ar' ? 'rtl' : 'ltr';
  // In another language, the widget's own heading is the one that is translated.
  chat.heading = chat.lang === 'en' ? HEADING : undefined;
  chat.style.setProperty('--agent-chat-accent', accent);
  document.documentElement.style.colorScheme = chat.theme ?? '';
}
