import { html, type TemplateResult } from 'lit';
import { listed } from './allowlist.ts';
import { chatLanguage } from './appearance.ts';
import { choices } from './choices.ts';
import { changeSettings, settings } from './settings.ts';

export function embedPanel(): TemplateResult {
  const { layout, accent } = settings();
  return html`
    <div class="setting">
      Layout
      ${choices('Layout', ['launcher', 'sidebar', 'inline'], layout, (value) => changeSettings({ layout: value }))}
    </div>
    <label class="setting">
      Accent
      <input
        type="color"
        .value=${accent}
        @input=${(event: Event) => changeSettings({ accent: (event.target as HTMLInputElement).value })}
      />
    </label>
    <h3>The tag for these settings</h3>
    <pre class="card" tabindex="0">${snippet()}</pre>
    <button @click=${() => navigator.clipboard.writeText(snippet())}>Copy</button>
    <p class="muted">
      It works in any page served on this machine while the demo runs. The shop’s tools are in
      <code>demo/shop/tools.ts</code>.
    </p>
  `;
}

function snippet(): string {
  const { layout, theme, accent } = settings();
  const style = `--agent-chat-accent: ${accent}`;
  const attributes = Object.entries({
    endpoint: `${location.origin}/api/agent`,
    allow: listed('allow'),
    ask: listed('ask'),
    layout,
    theme: theme === 'device' ? '' : theme,
    lang: chatLanguage(),
    style,
  })
    .filter(([, value]) => value)
    .map(([name, value]) => `\n  ${name}="${value}"`);
  return `<script type="module" src="${location.origin}/agent-chat/agent-chat.js"></script>\n<agent-chat${attributes.join('')}\n></agent-chat>`;
}
