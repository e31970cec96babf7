import type { AgentEvents, Verdict } from 'agent-chat-element';
import { html, type TemplateResult } from 'lit';
import { choices } from './choices.ts';
import { changeSettings, settings } from './settings.ts';

export type Decision = Pick<AgentEvents['policy'], 'name' | 'verdict'>;

const SHOP = {
  'products.search': 'Look up prices and stock',
  'cart.read': 'See the cart',
  'cart.write': 'Add and remove items',
  calculate: 'Do exact arithmetic',
  'orders.read': 'List orders',
  'orders.cancel': 'Destructive, so always asks',
};

const BUILT_IN = {
  'page.read': 'Read this page',
  'page.act': 'Click and type',
  'page.navigate': 'Go to other pages',
  'page.guide': 'Point the way, step by step',
  'site.read': 'Answer from the help pages',
  'history.read': 'Search earlier chats',
};

/** What the help pages are there to show. It stays on in that tab, since a guide leads on to other pages. */
const FOR_HELP = ['site.read', 'page.read', 'page.guide'];
const helpOpened = hasOpenedHelp();

const OUTCOMES = { allow: 'allowed', ask: 'asked', deny: 'refused' };

export function verdictOf(capability: string): Verdict {
  const { verdicts, strongModel } = settings();
  if (verdicts[capability]) return verdicts[capability];
  if (capability in SHOP || (helpOpened && FOR_HELP.includes(capability))) return 'allow';
  // Every tool costs a small model time on each request, and is one more that it can pick by mistake.
  if (!strongModel) return 'deny';
  return capability === 'page.act' ? 'ask' : 'allow';
}

function hasOpenedHelp(): boolean {
  const isHelp = location.pathname.startsWith('/demo/help/');
  try {
    if (isHelp) sessionStorage.setItem('demo-help', '1');
    return !!sessionStorage.getItem('demo-help');
  } catch {
    return isHelp;
  }
}

export function setVerdicts(capabilities: string[], verdict: Verdict): void {
  const chosen = Object.fromEntries(capabilities.map((capability) => [capability, verdict]));
  changeSettings({ verdicts: { ...settings().verdicts, ...chosen } });
}

/** The value of the `allow` or `ask` attribute. What neither lists is denied. */
export function listed(verdict: 'allow' | 'ask'): string {
  return Object.keys({ ...SHOP, ...BUILT_IN })
    .filter((capability) => verdictOf(capability) === verdict)
    .join(' ');
}

export function allowlistEditor(last: Decision | undefined, tryCall: () => void): TemplateResult {
  return html`
    <p class="muted">Changes apply to the next call. Change <code>cart.write</code>, then try it.</p>
    <div class="card trial">
      <button @click=${tryCall}>Try a scripted <code>add_to_cart</code></button>
      <div class="row" role="status">
        ${
          last
            ? html`<code>${last.name}</code><span class="badge ${last.verdict}">${OUTCOMES[last.verdict]}</span>`
            : html`<span class="muted">The latest decision shows here.</span>`
        }
      </div>
    </div>
    <h3>The shop’s tools</h3>
    ${Object.entries(SHOP).map(row)}
    <h3>Built in</h3>
    ${settings().strongModel ? '' : html`<p class="muted">Off at first: they slow the small model. Opening Help turns on three.</p>`}
    ${Object.entries(BUILT_IN).map(row)}
  `;
}

function row([capability, about]: [string, string]): TemplateResult {
  return html`<div class="setting">
    <span><code>${capability}</code><small>${about}</small></span>
    ${choices(capability, ['allow', 'ask', 'deny'], verdictOf(capability), (verdict) => setVerdicts([capability], verdict))}
  </div>`;
}
