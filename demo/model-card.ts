import { html, nothing, type TemplateResult } from 'lit';
import { MODEL_INFO_PATH, OTHER_MODELS, type ModelInfo } from './model-info.ts';

const BADGES = { starting: 'ask', ready: 'allow', failed: 'deny' };

/** Keeps asking, more slowly, once the model is ready, as it can still stop. */
export async function watchModel(listener: (info: ModelInfo) => void): Promise<void> {
  const info = await fetch(MODEL_INFO_PATH)
    .then((response) => response.json() as Promise<ModelInfo>)
    .catch((): ModelInfo => ({ state: 'failed', local: false, text: 'The demo’s server is not answering.' }));
  listener(info);
  setTimeout(() => void watchModel(listener), info.state === 'starting' ? 500 : 5000);
}

export function modelCard(info: ModelInfo | undefined): TemplateResult {
  if (!info) return html`<div class="card model"></div>`;
  const { state, local, text, progress } = info;
  return html`<div class="card model" data-state=${state}>
    <div class="row"><b>Model</b><span class="badge ${BADGES[state]}" role="status">${state}</span></div>
    <p>${text}</p>
    ${state === 'starting' ? html`<progress aria-label="Starting the model" value=${progress ?? nothing}></progress>` : nothing}
    <p class="muted">
      ${state === 'starting' ? 'A message that you send now will wait for it.' : nothing}
      ${state === 'ready' && local ? 'This small model runs on your CPU, and it is weak: short requests in English usually work, and plans of several steps fail.' : nothing}
      ${state === 'failed' || (state === 'ready' && local) ? OTHER_MODELS : nothing}
    </p>
  </div>`;
}
