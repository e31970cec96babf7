// Asked for a `ref`, a small model writes the name of the thing that it wants, or a neighbour's
// ref. So it picks among the names that results have shown, and the ref is looked up for it.
import { isLookUp } from './look-up.ts';
import type { Tool } from './request.ts';
import { parseJson, type Call, type Run } from './thread.ts';

/** The label of each ref, all different. */
export type Labels = Map<string, string>;

/** Such as `button Save [e6]` or `- link "Home" [ref=e1]`: perhaps a role, a name, and the ref. */
const LINE = /^[ #-]*(?:[a-z]+ )?(.*?)\[(?:ref=)?([a-z]*\d[a-z\d]*)\]/;
const MAX_LINE_CHARACTERS = 400;
const MAX_LABEL_CHARACTERS = 60;

/** The tools that take a `ref`, provided that a look-up says in its description that it shows them. */
export function refTakers(tools: Tool[]): Tool[] {
  const takers = tools.filter(({ parameters }) => JSON.stringify(parameters).includes('"ref":{'));
  const areShown = tools.some(
    (tool) => isLookUp(tool) && !takers.includes(tool) && /\brefs?\b/i.test(tool.description ?? ''),
  );
  return areShown ? takers : [];
}

export function labelsIn({ steps }: Run, tools: Tool[]): Labels {
  const names: Labels = new Map();
  if (refTakers(tools).length === 0) return names;
  const results = steps.flat().filter(({ error }) => !error);
  for (const line of results.flatMap(({ result }) => linesOf(parseJson(result)))) {
    const [, name = '', ref] = LINE.exec(line.trim().slice(0, MAX_LINE_CHARACTERS)) ?? [];
    if (ref) names.set(ref, name.replaceAll('"', '').trim().slice(0, MAX_LABEL_CHARACTERS));
  }
  const uses = new Map<string, number>();
  for (const name of names.values()) uses.set(name, (uses.get(name) ?? 0) + 1);
  return new Map([...names].map(([ref, name]) => [ref, name && uses.get(name) === 1 ? name : `${name} [${ref}]`]));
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
