import { pause } from '../../common/abort.ts';
import type { ActiveRun } from '../active-run.ts';
import { contextOf, contextTokens } from '../prompt/context.ts';
import type { Call, NoticeFact, ResultFact } from '../journal/entries.ts';
import { ignore } from '../../common/ignore.ts';
import { loadExtras } from '../load-extras.ts';
import { passGate } from '../gate/gate.ts';
import { randomId } from '../../common/random-id.ts';
import { isTooLong, type Reply, type ReplyCall } from '../model.ts';
import { buildRequest } from '../prompt/request.ts';
import { inventoryOf } from '../prompt/inventory.ts';
import { dueNotices } from '../prompt/notices.ts';

/** Mistral takes no other form of id. */
const WIRE_ID_LENGTH = 9;

interface EarlyRead {
  call: Call;
  outcome: ReturnType<typeof passGate>;
  result?: ResultFact;
}

/** Asks the model for its next turn and stores it. If the context is too long, shortens that instead. */
export async function takeTurn(active: ActiveRun, signal: AbortSignal): Promise<void> {
  const { journal, contextBudget: budget } = active;
  const tokens = (): number => contextTokens(contextOf(journal.path));
  const shorten = async (limit: number, refused = false): Promise<boolean> => {
    const summary = await (await loadExtras()).compact(active, { budget: limit, refused, signal });
    if (summary) await active.append([summary]);
    return !!summary;
  };

  if (tokens() > budget && (await shorten(budget))) return;
  try {
    await streamTurn(active, signal);
  } catch (error) {
    const refusal =
      journal.path.some((entry) => 'image' in entry) && (await loadExtras()).refusalOfPictures(error, journal);
    if (refusal) return void (await active.append([refusal]));
    if (!isTooLong(error) || !(await shorten(tokens() * 0.8, true))) throw error;
  }
}

async function streamTurn(active: ActiveRun, signal: AbortSignal): Promise<void> {
  const { services, journal, author } = active;
  let inventory = await inventoryOf(active);
  const { tools = [], states } = services.options();
  const mayHaveDenials = states?.length || tools.some((tool) => !inventory.allowed.includes(tool));
  if (mayHaveDenials) (await loadExtras()).warnOfDenials(services, await services.access());
  const notices: NoticeFact[] = [];
  const reader = inventory.allowed.find(({ readsPage, readOnly }) => readsPage && readOnly);
  if (reader) {
    notices.push(...(await (await loadExtras()).pageNotices(active, reader, (record) => passGate(active, record))));
    // Reading the page may have shown a use for more tools.
    if (notices.length) inventory = await inventoryOf(active);
  }
  notices.push(...(await dueNotices(active, inventory.allowed)));
  if (inventory.allowed.some(({ leadOn }) => leadOn))
    notices.push(...(await loadExtras()).requestReminders(journal.run!, inventory.allowed));
  if (notices.length) await active.append(notices);
  const { request, headers } = await buildRequest(active, inventory);
  const parent = journal.thread.head;
  const readOnly = new Set([...inventory.own, ...inventory.allowed].filter((t) => t.readOnly).map((t) => t.name));
  const withSecrets = new Map(inventory.all.filter((tool) => tool.secrets).map((tool) => [tool.name, tool]));

  const ids: string[] = [];
  const toCall = ({ id, name, arguments: text, complete, extra }: ReplyCall, index: number): Call => ({
    id: (ids[index] ??= randomId()),
    wireId: id,
    name,
    arguments: text,
    truncated: !complete || undefined,
    readOnly: readOnly.has(name) || undefined,
    extra,
  });
  // Reads start while the model is still writing. They are dropped if the turn is never stored.
  const early = new Map<string, EarlyRead>();
  const abandon = new AbortController();
  const onProgress = ({ text, reasoning, calls: partial }: Reply): void => {
    const calls = partial.map(toCall);
    for (const call of calls) {
      if (!call.readOnly || withSecrets.has(call.name)) break;
      if (call.truncated || early.has(call.id)) continue;
      const read: EarlyRead = { call, outcome: passGate(active, { call, arguments: call.arguments }, abandon.signal) };
      void read.outcome.then((fact) => (read.result = fact?.type === 'result' ? fact : undefined), ignore);
      early.set(call.id, read);
    }
    const shown = calls.map(({ id, name, arguments: json }) => ({
      id,
      name,
      // Which part is secret is known only once the arguments are whole.
      arguments: withSecrets.has(name) ? '' : json,
      running: early.has(id),
    }));
    active.showLiveTurn({ parent, text, reasoning, calls: shown });
  };
  const onRetry = (delayMs: number): void =>
    active.showLiveTurn({ parent, text: '', reasoning: '', calls: [], retryAt: Date.now() + delayMs });

  let stored = false;
  try {
    const reply = await active.ask(request, { signal, headers, onProgress, onRetry });
    const { text, reasoning, cutOff, usage, reasoningState } = reply;
    const calls = withDistinctIds(reply.calls.map(toCall), active);
    for (const call of calls) {
      const tool = withSecrets.get(call.name);
      if (tool) Object.assign(call, (await loadExtras()).maskSecrets(services, journal, tool, call));
    }
    if (!calls.length && /<tool_call>|\[TOOL_CALLS]/.test(text)) {
      services.warn(
        "The model wrote a call as text, which never runs. Check that its server's chat template supports tools.",
      );
    }
    const turn = { type: 'turn', text, reasoning, calls, cutOff, usage, reasoningState, author } as const;
    // Some servers add to a call that looked complete. Its early read is then dropped, and the driver runs it afresh.
    const started = calls.flatMap(({ id, name, arguments: json, truncated }) => {
      const read = early.get(id);
      return read?.call.name === name && read.call.arguments === json && !truncated ? [read] : [];
    });
    // Reads that are done, or are within this task, are stored with the turn, which saves a write for each.
    if (started.length) await Promise.race([Promise.all(started.map(({ outcome }) => outcome)), pause(0)]);
    const results = started.flatMap(({ result }) => result ?? []);
    // If the head has moved, another tab has taken this turn already.
    stored = await active.append([turn, ...results], () => journal.thread.head === parent);
    for (const { call, outcome } of stored ? started : []) if (active.openCall(call.id)) active.track(call.id, outcome);
  } finally {
    if (!stored) abandon.abort();
  }
}

/** Keeps a server's own ids, which some want back, unless they are missing or already used. */
function withDistinctIds(calls: Call[], { journal }: ActiveRun): Call[] {
  const used = new Set(
    journal.path.flatMap((entry) => (entry.type === 'turn' ? entry.calls.map((c) => c.wireId) : [])),
  );
  return calls.map((call) => {
    const wireId = call.wireId && !used.has(call.wireId) ? call.wireId : randomId(WIRE_ID_LENGTH);
    used.add(wireId);
    return { ...call, wireId };
  });
}
