import { runEvaluation, toReport, type EvaluationOptions, type Report } from 'agent-chat-element/eval';
import { html, nothing, render, type TemplateResult } from 'lit';
import { modelCard, watchModel } from '../model-card.ts';
import type { ModelInfo } from '../model-info.ts';
import { playScript } from '../script.ts';
import { comparison } from './comparison.ts';
import { chart, figures, table } from './results.ts';
import type { ShopScenario } from './scenarios/define.ts';
import { MAX_STEPS, SCENARIOS, selectScenarios, TIMEOUT_MS, type Selection } from './scenarios/index.ts';

const main = document.querySelector('main')!;
let model: ModelInfo | undefined;
let selection: Selection = { filter: '', set: 'all' };
let shown = SCENARIOS;
let repeats = 1;
let report = toReport([]);
let playing: { scenario: ShopScenario; stopper: AbortController } | undefined;

function play(scenarios: ShopScenario[], options: EvaluationOptions<ShopScenario>): Promise<Report> {
  return runEvaluation(scenarios, { stage: main.querySelector('.stage')!, ...options });
}

/** Runs the selected scenarios on the demo's model. */
async function evaluate(chosen: Selection, onReport?: (soFar: Report) => unknown): Promise<Report> {
  const stopper = new AbortController();
  shown = selectScenarios(chosen);
  repeats = chosen.repeats ?? 1;
  report = toReport([]);
  await play(shown, {
    agent: { maxSteps: chosen.maxSteps ?? MAX_STEPS },
    timeoutMs: TIMEOUT_MS,
    repeats,
    signal: stopper.signal,
    onStart(scenario) {
      playing = { scenario, stopper };
      draw();
    },
    onResult(_, soFar) {
      report = soFar;
      return onReport?.(soFar);
    },
  });
  playing = undefined;
  draw();
  return report;
}

/** Checks the scenarios themselves with their scripts. The outcome is never shown as a result. */
function rehearse(chosen: Selection, script: 'right' | 'wrong'): Promise<Report> {
  return play(selectScenarios(chosen), {
    agent: (scenario) => ({ model: playScript(scenario[script]) }),
    timeoutMs: 30_000,
  });
}

function onInput(event: Event): void {
  const { filter, set, repeats } = Object.fromEntries(new FormData(event.currentTarget as HTMLFormElement));
  selection = { filter, set, repeats: Number(repeats) } as Selection;
  // Results stay on show until the next run replaces them.
  if (report.scenarios.length === 0) shown = selectScenarios(selection);
  draw();
}

function onSubmit(event: Event): void {
  event.preventDefault();
  if (!playing) void evaluate(selection);
}

function controls(): TemplateResult {
  const count = selectScenarios(selection).length;
  const json = JSON.stringify({ model: model?.text, ...report }, null, 2);
  return html`<form @input=${onInput} @submit=${onSubmit}>
    <input name="filter" aria-label="Filter by name" placeholder="Filter by name" ?disabled=${!!playing} />
    <select name="set" aria-label="Set" ?disabled=${!!playing}>
      <option value="all">All</option>
      <option value="tuning">Tuning</option>
      <option value="held-out">Held out</option>
    </select>
    <select name="repeats" aria-label="Repeats" ?disabled=${!!playing}>
      <option value="1">Once</option>
      <option value="3">3 times</option>
      <option value="5">5 times</option>
    </select>
    ${
      playing
        ? html`<button type="button" @click=${() => playing?.stopper.abort()}>Stop</button>`
        : html`<button class="primary" ?disabled=${model?.state !== 'ready' || count === 0}>Run ${count}</button>`
    }
    ${
      report.scenarios.length > 0
        ? html`<a download="evaluation.json" href="data:application/json,${encodeURIComponent(json)}">Export JSON</a>`
        : nothing
    }
  </form>`;
}

function draw(): void {
  const count = report.scenarios.length;
  const planned = shown.length * repeats;
  render(
    html`
      <div class="top">
        <section>
          <a href="/">Back to the shop</a>
          <h1>How well does your model do?</h1>
          <p class="muted">
            Each scenario gives the model one request in a fresh copy of the shop, then checks the page or the facts in
            the answer. A hosted model is billed for these requests.
          </p>
          ${modelCard(model)} ${controls()}
          <progress aria-label="Scenarios finished" max=${planned} value=${count}></progress>
          <p role="status">
            ${playing ? `${count + 1} of ${planned}: “${playing.scenario.prompt}”` : `${count} of ${planned} run`}
          </p>
        </section>
        <div class="stage card"></div>
      </div>
      ${count > 0 ? [figures(report), chart(report)] : nothing} ${table(shown, report, playing?.scenario)}
      ${comparison(report, draw)}
    `,
    main,
  );
}

declare global {
  interface Window {
    /** For `npm run eval` and the tests, which drive this page. */
    bench: { evaluate: typeof evaluate; rehearse: typeof rehearse };
  }
}

window.bench = { evaluate, rehearse };
draw();
void watchModel((info) => {
  model = info;
  draw();
});
