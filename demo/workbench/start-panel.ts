import type { AgentChat } from 'agent-chat-element';
import { html, nothing, type TemplateResult } from 'lit';
import { modelCard } from '../model-card.ts';
import type { ModelInfo } from '../model-info.ts';
import { resetShop } from '../shop/store.ts';
import { TOUR } from '../tour.ts';
import type { TourStop } from '../script.ts';
import { setVerdicts, verdictOf } from './allowlist.ts';

/** Within reach of the small model. */
export const PROMPTS = [
  'Add two mugs to my cart',
  'How much is the kettle?',
  'What is 19.99 times 37?',
  'Cancel order 1042',
];

/** In a new thread, because the small model does best with nothing else to read. */
export async function ask(chat: AgentChat, prompt: string): Promise<void> {
  await chat.stop();
  await chat.threads.create();
  chat.open = true;
  await chat.send(prompt);
}

export function startPanel(chat: AgentChat, redraw: () => void): (model: ModelInfo | undefined) => TemplateResult {
  let chosen: TourStop | undefined;
  const deniedFor = (stop?: TourStop): string[] => stop?.needs?.filter((need) => verdictOf(need) === 'deny') ?? [];

  function play(stop: TourStop): void {
    chosen = deniedFor(stop).length ? stop : undefined;
    redraw();
    if (chosen) document.getElementById('allow-and-play')!.focus();
    else void ask(chat, stop.prompt);
  }

  /** The tour has no allowlist of its own, so only the visitor can let it do more. */
  function offerToAllow(stop: TourStop, denied: string[]): TemplateResult {
    function allowAndPlay(): void {
      setVerdicts(denied, 'allow');
      play(stop);
    }
    return html`<p>“${stop.title}” needs <code>${denied.join(', ')}</code>, which your allowlist denies.</p>
      <button id="allow-and-play" @click=${allowAndPlay}>Allow and play</button>`;
  }

  /** The chats go too, or they would tell of a cart and of orders that are no longer there. */
  async function reset(): Promise<void> {
    await chat.stop();
    await chat.threads.clear();
    resetShop();
  }

  return (model) => html`
    ${modelCard(model)}
    <h3>Ask the model</h3>
    <div class="actions">
      ${PROMPTS.map((prompt) => html`<button @click=${() => ask(chat, prompt)}>${prompt}</button>`)}
    </div>
    <h3>Scripted tour</h3>
    <p class="muted">A script plays the model’s part, so it works before any model is ready. The rest is real.</p>
    <div class="actions tour">
      ${TOUR.map((stop) => html`<button @click=${() => play(stop)}>${stop.title}</button>`)}
    </div>
    <div aria-live="polite">
      ${chosen && deniedFor(chosen).length ? offerToAllow(chosen, deniedFor(chosen)) : nothing}
    </div>
    <button class="reset" @click=${reset}>Reset the shop and delete its chats</button>
  `;
}
