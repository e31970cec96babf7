import type { JsonSchema } from '../common/json.ts';
import { shortHash } from '../common/short-hash.ts';
import { portableSchema } from './portable-schema.ts';
import { asList, asObject, mapSchemas, pointerKeys, withNote } from './subschemas.ts';
import { withSchemas, type WireRequest } from './wire-request.ts';

/** Gemini and Moonshot refuse a tool whose name starts with a digit or a hyphen. */
const TOOL_NAME = /^[a-z_]/i;
/** Anthropic's rule, which also holds behind any gateway that leads to it. */
const PROPERTY_NAME = /^[\w.-]{1,64}$/;
const QUOTED_ALIAS = /"([\w-]{1,64})(?=")/g;
const UNFINISHED_ALIAS = /"[\w-]{0,64}$/;
const KEY_OR_STRING = /("[^"\\]*(?:\\.[^"\\]*)*")(\s*:)?/g;

interface CallFragment {
  index?: number | null;
  function?: { name?: string | null; arguments?: string | object | null } | null;
}

export interface Translation<Request> {
  request: Request;
  /** Puts the site's own names back in a fragment of a call. Give it every fragment of one reply, in order. */
  restore<Fragment extends CallFragment>(fragment: Fragment): Fragment;
}

/**
 * Gives tools names and schemas that every provider takes. An alias depends on its name alone, so requests stay alike
 * for the prompt cache. Arguments are edited as text, so that no number in them is rounded.
 */
export function translateTools<Request extends WireRequest>(original: Request): Translation<Request> {
  const toolNames = new Map<string, string>();
  const propertyNames = new Map<string, string>();
  const aliasIn = (names: Map<string, string>, allowed: RegExp) => (name: string) => {
    if (allowed.test(name)) return name;
    const alias = `_${name.replace(/[^\w-]+/g, '_').slice(0, 55)}_${shortHash(name)}`;
    names.set(alias, name);
    return alias;
  };
  const toolAlias = aliasIn(toolNames, TOOL_NAME);
  const propertyAlias = aliasIn(propertyNames, PROPERTY_NAME);
  const renamed = <Named extends { function: { name: string } }>(named: Named): Named => ({
    ...named,
    function: { ...named.function, name: toolAlias(named.function.name) },
  });

  const request = withSchemas(original, (schema) =>
    mapSchemas(portableSchema(schema), (part) => withAliases(part, propertyAlias)),
  );
  const aliases = new Map([...propertyNames].map(([alias, name]) => [JSON.stringify(name), `"${alias}"`]));
  const aliased = (json: string): string =>
    aliases.size
      ? json.replace(KEY_OR_STRING, (token, key: string, colon?: string) =>
          colon ? (aliases.get(key) ?? key) + colon : token,
        )
      : json;
  request.tools &&= request.tools.map(renamed);
  if (typeof request.tool_choice === 'object') request.tool_choice = renamed(request.tool_choice);
  request.messages = request.messages.map((message) => {
    const calls = message.tool_calls?.map((call) =>
      renamed({ ...call, function: { ...call.function, arguments: aliased(call.function.arguments) } }),
    );
    return calls ? { ...message, tool_calls: calls } : message;
  });
  return { request, restore: restorer(toolNames, propertyNames) };
}

function withAliases(original: JsonSchema, aliasOf: (name: string) => string): JsonSchema {
  const schema = { ...original };
  if (schema.properties) {
    const properties = Object.entries(schema.properties).map(([name, form]) => {
      const alias = aliasOf(name);
      return [alias, alias === name ? form : withNote(asObject(form), `Stands for ${JSON.stringify(name)}.`)];
    });
    schema.properties = Object.fromEntries(properties);
  }
  if (schema.required) schema.required = asList(schema.required).map((name) => aliasOf(String(name)));
  if (typeof schema.$ref === 'string') {
    schema.$ref = schema.$ref.replace(/(?<=\/properties\/)[^/]*/g, (step) => aliasOf(pointerKeys(`#/${step}`)[0]!));
  }
  return schema;
}

function restorer(toolNames: Map<string, string>, propertyNames: Map<string, string>): Translation<never>['restore'] {
  /** For each call, the end of its arguments so far, if that may be the start of an alias. */
  const held = new Map<unknown, string>();

  function restoreArguments(index: unknown, fragment: string | object): string {
    const text = (held.get(index) ?? '') + (typeof fragment === 'string' ? fragment : JSON.stringify(fragment));
    const restored = text.replace(QUOTED_ALIAS, (token, alias: string) =>
      propertyNames.has(alias) ? JSON.stringify(propertyNames.get(alias)).slice(0, -1) : token,
    );
    const [unfinished = ''] = UNFINISHED_ALIAS.exec(restored) ?? [];
    held.set(index, unfinished);
    return restored.slice(0, restored.length - unfinished.length);
  }

  return (fragment) => {
    if (!fragment.function) return fragment;
    const call = { ...fragment.function };
    call.name &&= toolNames.get(call.name) ?? call.name;
    if (propertyNames.size) call.arguments &&= restoreArguments(fragment.index, call.arguments);
    return { ...fragment, function: call };
  };
}
