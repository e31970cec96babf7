import type { ResultFact } from '../journal/entries.ts';
import { failure, success } from './execute.ts';
import type { Host } from '../services.ts';
import type { CallRecord } from '../journal/run.ts';
import { validate } from '../tools/schema/schema.ts';
import { notedSetup, setupOf } from '../loop/site-setup.ts';
import { ToolError } from '../tools/tool.ts';

const WAIT_MS = 2500;
const UNKNOWN =
  'The page closed while this call ran, so it may or may not have taken effect. Check if you can, and tell the visitor.';

/** Gives a page that has just loaded a moment to set up what a run was using, and the tools that it has called. */
export async function awaitSetup(host: Host, open: readonly CallRecord[]): Promise<void> {
  const { toolbox, allowlist } = host;
  const wanted = [...notedSetup(host), ...open.map(({ call }) => call.name)];
  let timer: ReturnType<typeof setTimeout> | undefined;
  const late = new Promise<boolean>((resolve) => (timer = setTimeout(resolve, WAIT_MS, true)));
  for (;;) {
    const reconfigured = host.nextOptions();
    const tools = await toolbox.all(await allowlist.access());
    const present = new Set([...setupOf(host.options()), ...tools.map(({ name }) => name)]);
    if (wanted.every((name) => present.has(name)) || (await Promise.race([late, reconfigured]))) break;
  }
  clearTimeout(timer);
}

/** Answers a call that was started by a page that is gone. It never runs again. */
export async function recover(host: Host, { call, arguments: text }: CallRecord): Promise<ResultFact> {
  const { id: callId, name } = call;
  try {
    const tool = (await host.toolbox.all(await host.allowlist.access())).find((other) => other.name === name);
    const args: unknown = tool?.recover && (await validate(tool.inputSchema, JSON.parse(text)));
    const value: unknown = await tool?.recover?.(args, { callId });
    if (value !== undefined) return await success(host, { callId, name, args }, value);
  } catch {
    // A recovery that fails has established nothing.
  }
  return failure(callId, new ToolError('outcome_unknown', UNKNOWN));
}
