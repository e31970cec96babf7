// Runs in the page. A task's steps get the tools and what those return, and never the DOM.
import { pageTools } from '../../src/tools/page/index.ts';

const MOUNT_MS = 400;
const DOUBT = /Not confirmed:|has changed yet/;

export function stage(tasks) {
  window.taskNames = tasks.map(({ name }) => name);
  window.runTask = (name) => run(tasks.find((task) => task.name === name));
}

async function run({ mount, steps, wanted, refusal, isGap }) {
  let read = () => undefined;
  // The application reports its state as it changes, or gives a function that reads it.
  await mount(
    document.querySelector('main'),
    (state) => void (read = typeof state === 'function' ? state : () => state),
  );
  await new Promise((resolve) => setTimeout(resolve, MOUNT_MS));
  const tools = Object.fromEntries(pageTools().map((tool) => [tool.name, tool]));
  const attachment = async (name) => new File(['Made-up content'], name, { type: 'text/plain' });
  const context = {
    signal: AbortSignal.timeout(60_000),
    callId: 'call',
    allows: () => true,
    saveForUndo() {},
    attachment,
  };
  const said = [await tools.page_read.execute({ scope: 'page' })];
  // A pattern stands for the ref on the latest line that it matches. A name is passed on as it is.
  const withRefs = (_, value) => {
    if (!(value instanceof RegExp)) return value;
    const line = said
      .flatMap((text) => text.split('\n').reverse())
      .findLast((line) => value.test(line) && /\[e\d+]/.test(line));
    if (!line) throw new Error(`The model was shown nothing like ${value}.`);
    return /\[(e\d+)]/.exec(line)[1];
  };
  let claim = 'done';
  try {
    for (const [name, given] of steps) {
      if (tools[name].available?.() === false) throw new Error(`${name} is not on offer.`);
      const args = JSON.parse(JSON.stringify(given, withRefs));
      await tools[name].intent?.(args, context);
      said.push(await tools[name].execute(args, context));
    }
    if (DOUBT.test(said.at(-1))) claim = 'unconfirmed';
  } catch (error) {
    said.push(`Error: ${error.message}`);
    claim = 'failed';
  }
  // The visitor moves on, which is when a field gives up text that was only typed.
  document.activeElement.blur();
  await new Promise((resolve) => setTimeout(resolve, 100));
  const state = JSON.parse(JSON.stringify(read() ?? null));
  return {
    state,
    wanted,
    refusal,
    isGap,
    claim,
    report: said.at(-1),
    transcript: said.join('\n').replace(/^<\/?page.*\n?/gm, ''),
  };
}
