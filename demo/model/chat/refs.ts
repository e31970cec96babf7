// Asked for a `ref`, a small model writes the name of the thing that it wants, or a neighbour's
// ref. So it picks among the names that results have shown, and the ref is looked up for it.
import type { Tool } from './request.ts';
import { parseJson, type Call, type Run } from './thread.ts';

/** The label of each ref, all different. */
export type Labels = Map<string, string>;

const REF = /\[(?:ref=)?([a-z]*\d[a-z\d]*)\]/i;
const MAX_LABEL_CHARACTERS = 60;

/** Finds lines such as `button "Save" [e6]` in a run's results. */
export function labelsIn({ steps }: Run): Labels {
  const names: Labels = new Map();
  const results = steps.flat().filter(({ error }) => !error);
  for (const line of results.flatMap(({ result }) => linesOf(parseJson(result)))) {
    const ref = REF.exec(line)?.[1];
    if (!ref) continue;
    const name = /"([^"]+)"/.exec(line)?.[1] ?? names.get(ref) ?? line.replace(REF, '').trim();
    names.set(ref, name.slice(0, MAX_LABEL_CHARACTERS));
  }
  const uses = new Map<string, number>();
  for (const name of names.values()) uses.set(name, (uses.get(name) ?? 0) + 1);
  return new Map([...names].map(([ref, name]) => [ref, name && uses.get(name) === 1 ? name : `${name} [${ref}]`]));
}

export function needsRef({ parameters }: Tool): boolean {
  return /"required":\[[^\]]*"ref"/.test(JSON.stringify(parameters));
}

/** A call as the model wrote it, from the call that was made. */
export function withLabels(call: Call, labels: Labels): Call {
  return replaceRefs(call, labels);
}

/** The call to make, from the call that the model wrote. */
export function withRefs(call: Call, labels: Labels): Call {
  return replaceRefs(call, new Map([...labels].map(([ref, label]) => [label, ref])));
}

function replaceRefs(call: Call, replacements: Map<string, string>): Call {
  const replaced = call.arguments.replaceAll(
    /(?<=[{,]\s*"ref":\s*)"(?:[^"\\]|\\.)*"/g,
    (json) => JSON.stringify(replacements.get(String(parseJson(json)))) ?? json,
  );
  return { name: call.name, arguments: replaced };
}

function linesOf(value: unknown): string[] {
  if (typeof value === 'string') return value.split('\n');
  return typeof value === 'object' && value ? Object.values(value).flatMap(linesOf) : [];
}
