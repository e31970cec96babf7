import type { Threads } from './agent/api.ts';
import type { Records } from './agent/journal/records.ts';
import { loadExtras } from './agent/load-extras.ts';
import type { State, Tool, ToolSource } from './agent/tools/tool.ts';
import type { BuiltIns } from './agent/tools/toolbox.ts';

/** Each family of tools is downloaded only once the allowlist reaches it. */
export function builtInTools(threads: Pick<Threads, 'delete'>, records: Records): BuiltIns {
  const page = latest(async () => {
    // The first message needs both, so neither waits for the other's download.
    const [{ pageTools }] = await Promise.all([import('./tools/page/index.ts'), loadExtras()]);
    return pageTools();
  });
  const history = latest(async () => (await import('./tools/history/index.ts')).historyTools(threads, records));
  const state = latest(async (states?: readonly State[]) =>
    (await import('./tools/state/index.ts')).stateTools(states!),
  );
  const webmcp = latest<boolean, ToolSource>(async (trusted = false) =>
    (await import('./tools/webmcp/index.ts')).webmcpSource({ trusted }),
  );
  const ask = latest(async () => (await import('./tools/ask/index.ts')).askTools());
  const api = latest(async (url?: string) =>
    (await import('./tools/openapi/openapi-tools.ts')).openapiTools({ name: 'site', url: url! }),
  );
  const site = latest(async (index?: string) => (await import('./tools/site/index.ts')).siteTools(index));
  return ({ reaches }, { states, trustWebmcp, openapi, siteIndex }) => {
    const hasPage = typeof document !== 'undefined';
    const families: Promise<readonly Tool[]>[] = [];
    if (hasPage && (reaches('page') || reaches('screen'))) families.push(page());
    if (hasPage && reaches('site')) families.push(site(siteIndex));
    if (states?.length && reaches('state')) families.push(state(states));
    if (reaches('history')) families.push(history());
    if (hasPage && reaches('webmcp')) families.push(webmcp(trustWebmcp).then((source) => source.tools()));
    if (reaches('user')) families.push(ask());
    if (openapi && reaches('api')) families.push(api(openapi));
    return families;
  };
}

/** Keeps the result for as long as the input is the same. A failure is tried again. */
function latest<Input, Output>(load: (input?: Input) => Promise<Output>): (input?: Input) => Promise<Output> {
  let kept: { input?: Input; output: Promise<Output> } | undefined;
  return (input) => {
    if (!kept || kept.input !== input) {
      kept = { input, output: load(input) };
      kept.output.catch(() => (kept = undefined));
    }
    return kept.output;
  };
}
