import { ToolError } from '../../agent/tools/tool.ts';
import type { Media, Parameter } from './description.ts';
import { LongInteger } from './formats.ts';

/** All that it takes to turn arguments into a request. */
export interface Route {
  method: string;
  /** The server's address, with no slash at its end. */
  base: string;
  path: string;
  /** By the name of the argument. */
  parameters: Map<string, Parameter>;
  /** In lower case: every query parameter that the description names, security keys included. */
  queryNames: string[];
  bodyType?: string;
  encoding?: Media['encoding'];
}

export interface EncodedRequest {
  url: string;
  method: string;
  headers: Headers;
  body?: BodyInit;
}

const DELIMITERS: Record<string, string> = { spaceDelimited: ' ', pipeDelimited: '|' };

/** Every argument stays data: none can change which route is called, or add a parameter or a header. */
export function encodeRequest(
  { method, base, path, parameters, queryNames, bodyType, encoding }: Route,
  args: Record<string, unknown>,
): EncodedRequest {
  const query = new URLSearchParams();
  const headers = new Headers({ accept: 'application/json, */*;q=0.5' });
  const segments = new Map<string, string>();
  for (const [argument, parameter] of parameters) {
    const given = args[argument];
    if (given == null) continue;
    const value = parameter.content ? asJson(given) : given;
    if (parameter.in === 'path') segments.set(parameter.name, flatten(value).map(encodeURIComponent).join());
    else if (parameter.in === 'header') headers.set(parameter.name, headerValue(argument, flatten(value).join()));
    else for (const [name, text] of queryPairs(parameter, value, queryNames)) query.append(name, text);
  }
  const filled = path.replace(/\{([^}]+)}/g, (_, name: string) => segments.get(name) ?? '');
  // A browser reads these as steps along the path, however they are escaped.
  if (filled.split('/').some((step) => /^\.\.?$/.test(step)) || [...segments.values()].includes('')) {
    throw new ToolError('invalid_arguments', 'A path parameter may not be empty, "." or "..".');
  }
  const body = bodyType && args.body !== undefined ? encodeBody(bodyType, args.body, encoding) : undefined;
  // The browser adds the boundary of a multipart body.
  if (body !== undefined && !(body instanceof FormData)) headers.set('content-type', bodyType!);
  return {
    url: base + filled + (query.size ? `${filled.includes('?') ? '&' : '?'}${query}` : ''),
    method,
    headers,
    body,
  };
}

function isCompound(value: unknown): value is object {
  return !!value && typeof value === 'object' && !(value instanceof LongInteger);
}

function asJson(value: unknown): string {
  if (!isCompound(value)) return value instanceof LongInteger ? value.digits : JSON.stringify(value);
  if (Array.isArray(value)) return `[${value.map(asJson)}]`;
  return `{${Object.entries(value).map(([key, part]) => `${JSON.stringify(key)}:${asJson(part)}`)}}`;
}

function asText(value: unknown): string {
  return isCompound(value) ? asJson(value) : String(value);
}

/** OpenAPI's `simple` style: a list's members, or an object's keys and values in turn. */
function flatten(value: unknown): string[] {
  return (Array.isArray(value) ? value : isCompound(value) ? Object.entries(value).flat() : [value]).map(asText);
}

function headerValue(argument: string, text: string): string {
  if (/[^ -~]/.test(text)) throw new ToolError('invalid_arguments', `${argument}: a header holds only plain ASCII.`);
  return text;
}

function queryPairs(
  { name, style = 'form', explode = style === 'form', schema }: Parameter,
  value: unknown,
  queryNames: string[],
): [string, string][] {
  if (!isCompound(value) || style === 'deepObject') return bracketPairs(name, value);
  if (!explode) return [[name, flatten(value).join(DELIMITERS[style] ?? ',')]];
  if (Array.isArray(value)) return value.map((member) => [name, asText(member)]);
  // Here each key becomes a parameter of its own, so it must not pass for another that has its own rules.
  const declared = schema?.properties;
  const isStranger = (key: string): boolean =>
    declared ? !Object.hasOwn(declared, key) : queryNames.includes(key.split('[')[0]!.trim().toLowerCase());
  const stranger = Object.keys(value).find(isStranger);
  if (stranger) throw new ToolError('invalid_arguments', `${name} may not have a property "${stranger}".`);
  return Object.entries(value).flatMap(([key, part]) => fieldPairs(key, part));
}

/** The `deepObject` style, to any depth, as PHP, Rails and Express read it: `a[b][]=1`. */
function bracketPairs(name: string, value: unknown): [string, string][] {
  if (!isCompound(value)) return value === null ? [] : [[name, String(value)]];
  return Object.entries(value).flatMap(([key, part]) =>
    bracketPairs(`${name}[${Array.isArray(value) && !isCompound(part) ? '' : key}]`, part),
  );
}

/** A form's field, repeated for a list. A form has no way to say null. */
function fieldPairs(name: string, value: unknown): [string, string][] {
  return [value].flat().flatMap((member) => (member === null ? [] : [[name, asText(member)]]));
}

function encodeBody(type: string, value: unknown, encoding: Media['encoding'] = {}): BodyInit {
  if (type.includes('json')) return asJson(value);
  if (type.startsWith('text/')) return asText(value);
  const form = type.startsWith('multipart/') ? new FormData() : new URLSearchParams();
  for (const [field, part] of Object.entries(Object(value))) {
    const pairsOf = encoding[field]?.style === 'deepObject' ? bracketPairs : fieldPairs;
    for (const [name, text] of pairsOf(field, part)) form.append(name, text);
  }
  return form;
}
