import { ToolError } from '../../agent/tools/tool.ts';
import type { Parameter } from './description.ts';

/** All that it takes to turn arguments into a request. */
export interface Route {
  method: string;
  /** The server's address, with no slash at its end. */
  base: string;
  path: string;
  /** By the name of the argument. */
  parameters: Map<string, Parameter>;
  bodyType?: string;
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
  { method, base, path, parameters, bodyType }: Route,
  args: Record<string, unknown>,
): EncodedRequest {
  const query = new URLSearchParams();
  const headers = new Headers({ accept: 'application/json, */*;q=0.5' });
  const segments = new Map<string, string>();
  for (const [argument, parameter] of parameters) {
    const given = args[argument];
    if (given == null) continue;
    const value = parameter.content ? JSON.stringify(given) : given;
    if (parameter.in === 'path') segments.set(parameter.name, flatten(value).map(encodeURIComponent).join());
    else if (parameter.in === 'header') headers.set(parameter.name, headerValue(argument, flatten(value).join()));
    else for (const [name, text] of queryPairs(parameter, value)) query.append(name, text);
  }
  const filled = path.replace(/\{([^}]+)}/g, (_, name: string) => segments.get(name) ?? '');
  // A browser reads these as steps along the path, however they are escaped.
  if (filled.split('/').some((step) => /^\.\.?$/.test(step)) || [...segments.values()].includes('')) {
    throw new ToolError('invalid_arguments', 'A path parameter may not be empty, "." or "..".');
  }
  const body = bodyType && args.body !== undefined ? encodeBody(bodyType, args.body) : undefined;
  // The browser adds the boundary of a multipart body.
  if (body !== undefined && !(body instanceof FormData)) headers.set('content-type', bodyType!);
  return {
    url: base + filled + (query.size ? `${filled.includes('?') ? '&' : '?'}${query}` : ''),
    method,
    headers,
    body,
  };
}

function asText(value: unknown): string {
  return typeof value === 'object' ? JSON.stringify(value) : String(value);
}

/** OpenAPI's `simple` style: a list's members, or an object's keys and values in turn. */
function flatten(value: unknown): string[] {
  return (Array.isArray(value) ? value : typeof value === 'object' ? Object.entries(value!).flat() : [value]).map(
    asText,
  );
}

function headerValue(argument: string, text: string): string {
  if (/[^ -~]/.test(text)) throw new ToolError('invalid_arguments', `${argument}: a header holds only plain ASCII.`);
  return text;
}

function queryPairs(
  { name, style = 'form', explode = style === 'form', schema }: Parameter,
  value: unknown,
): [string, string][] {
  if (typeof value !== 'object') return [[name, String(value)]];
  if (style === 'deepObject') return Object.entries(value!).map(([key, part]) => [`${name}[${key}]`, asText(part)]);
  if (!explode) return [[name, flatten(value).join(DELIMITERS[style] ?? ',')]];
  if (Array.isArray(value)) return value.map((member) => [name, asText(member)]);
  // Here each key becomes a parameter of its own, so only those that the description names may be used.
  const declared = schema?.properties;
  const stranger = declared && Object.keys(value!).find((key) => !Object.hasOwn(declared, key));
  if (stranger) throw new ToolError('invalid_arguments', `${name} has no property "${stranger}".`);
  return Object.entries(value!).map(([key, part]) => [key, asText(part)]);
}

function encodeBody(type: string, value: unknown): BodyInit {
  if (type.includes('json')) return JSON.stringify(value);
  if (type.startsWith('text/')) return asText(value);
  const form = type.startsWith('multipart/') ? new FormData() : new URLSearchParams();
  for (const [name, part] of Object.entries(Object(value)))
    for (const member of [part].flat()) form.append(name, asText(member));
  return form;
}
