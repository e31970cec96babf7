import type { SiteHeaders } from '../../agent/api.ts';
import type { JsonSchema, Tool } from '../../agent/tools/tool.ts';
import { clip } from '../../common/clip.ts';
import {
  resolve,
  type Description,
  type Media,
  type Method,
  type Operation,
  type Parameter,
  type PathItem,
  type SecurityKey,
} from './description.ts';
import { encodeRequest, type EncodedRequest, type Route } from './encode-request.ts';
import { mayHoldPassword, passwordsIn, withLongIntegers } from './formats.ts';
import { selfContained } from './input-schema.ts';
import { sendRequest } from './send-request.ts';

/** A description, and what the site has said about using it. */
export interface Api {
  name: string;
  description: Description;
  /** Where the description came from. */
  url: URL;
  baseUrl?: string;
  headers?: SiteHeaders;
  toModel?: Record<string, Tool['toModel']>;
}

export interface Place {
  toolName: string;
  path: string;
  item: PathItem;
  method: Method;
  operation: Operation;
}

const MAX_DESCRIPTION_LENGTH = 400;
/** Who the visitor is, and where a request is going, is not for the model to say. */
const CREDENTIAL_HEADER =
  /auth(?!or(?!i[sz]))|cookie|[cx]srf|token|secret|session|api-?key|signature|override|^(host|origin|referer|accept|content-.*|proxy-.*|sec-.*|x-forwarded-.*|forwarded)$/i;
const BODY_TYPES = [/json/, /^application\/x-www-form-urlencoded/, /^multipart\/form-data/, /^text\/[a-z]/];

/** Throws, with the reason, for an operation that cannot be offered. */
export function operationTool(api: Api, place: Place): Tool {
  const { toolName, path, method, operation } = place;
  if (method === 'trace') throw new Error('browsers do not send TRACE');
  const readOnly = method === 'get' || method === 'head';
  const body = readOnly ? undefined : bodyOf(api.description, operation);
  const keys = securityKeys(api.description);
  const parameters = parametersOf(api.description, place, keys);
  const route: Route = {
    method: method.toUpperCase(),
    base: serverOf(api, place),
    path,
    parameters,
    queryNames: [...parameters.values(), ...keys]
      .filter((parameter) => parameter.in === 'query')
      .map(({ name = '' }) => name.toLowerCase()),
    bodyType: body?.type,
    encoding: body?.encoding,
  };

  const inputs = [...parameters].map(([name, { schema, content = {}, description, required, in: where }]) => ({
    name,
    schema: { ...(schema ?? Object.values(content)[0]?.schema), ...(description && { description }) },
    required: required || where === 'path',
  }));
  if (body) inputs.push({ name: 'body', schema: body.schema, required: body.required });
  const inputSchema = selfContained(api.description, {
    type: 'object',
    properties: Object.fromEntries(inputs.map(({ name, schema }) => [name, schema])),
    required: inputs.filter(({ required }) => required).map(({ name }) => name),
    additionalProperties: false,
  });

  const encode = (args: object): EncodedRequest => encodeRequest(route, withLongIntegers(inputSchema, args));
  const { summary, description } = operation;
  const about = [summary, description?.replace(/]\([^)]*\)/g, ']').replace(/\s+/g, ' ')].filter(Boolean).join('. ');
  return {
    name: toolName,
    title: summary,
    description: clip(about || `${route.method} ${path}`, MAX_DESCRIPTION_LENGTH),
    capability: `api.${api.name}.${toolName}`,
    inputSchema,
    readOnly,
    destructive: method === 'delete',
    // Arguments that cannot be sent are refused before the visitor is asked.
    intent: (args) => (encode(args), {}),
    execute: (args, { signal }) => sendRequest(encode(args), api.headers, signal),
    secrets: mayHoldPassword(inputSchema) ? (args) => passwordsIn(inputSchema, args) : undefined,
    toModel: api.toModel && Object.hasOwn(api.toModel, toolName) ? api.toModel[toolName] : undefined,
  };
}

function serverOf({ description, url, baseUrl }: Api, { item, operation }: Place): string {
  const trim = ({ origin, pathname }: URL): string => origin + pathname.replace(/\/$/, '');
  if (baseUrl) return trim(new URL(baseUrl, url));
  const listed = [operation.servers, item.servers, description.servers].find((servers) => servers?.length) ?? [
    { url: '/' },
  ];
  const addresses = listed.map(
    ({ url: template, variables }) =>
      new URL(
        template.replace(/\{([^}]+)}/g, (_, name: string) => variables?.[name]?.default ?? ''),
        url,
      ),
  );
  const own = addresses.find(({ origin }) => origin === url.origin);
  if (!own) throw new Error(`its server, ${addresses[0]!.origin}, is not the description's origin. Name it in baseUrl`);
  return trim(own);
}

/** By the name of the argument, which is the parameter's own unless that is taken. */
function parametersOf(
  description: Description,
  { path, item, operation }: Place,
  keys: SecurityKey[],
): Map<string, Parameter> {
  // An operation's parameter replaces the path's of the same name and place.
  const declared = new Map(
    [...(item.parameters ?? []), ...(operation.parameters ?? [])]
      .map((parameter) => resolve(description, parameter))
      .map((parameter) => [
        `${parameter.in} ${parameter.name}`,
        { ...parameter, schema: parameter.schema && inlined(description, parameter.schema) },
      ]),
  );
  const parameters = new Map<string, Parameter>();
  for (const parameter of declared.values()) {
    const { name, in: where, style } = parameter;
    if (style === 'label' || style === 'matrix') throw new Error(`the style "${style}" of "${name}" is not supported`);
    const isKey = keys.some((key) => key.in === where && key.name?.toLowerCase() === name.toLowerCase());
    const isCredential = isKey || (where === 'header' && CREDENTIAL_HEADER.test(name));
    if (where === 'cookie' || (where !== 'path' && isCredential)) continue;
    parameters.set(parameters.has(name) || name === 'body' ? `${where}_${name}` : name, parameter);
  }
  const missing = [...path.matchAll(/\{([^}]+)}/g)].find(([, name]) => !declared.has(`path ${name}`));
  if (missing) throw new Error(`the path's ${missing[0]} is not among its parameters`);
  if (!path.startsWith('/')) throw new Error('its path does not start with "/"');
  return parameters;
}

function securityKeys(description: Description): SecurityKey[] {
  return Object.values(description.components?.securitySchemes ?? {}).map((scheme) => resolve(description, scheme));
}

/** What a schema refers to, with the keywords that OpenAPI 3.1 allows beside a reference. */
function inlined(description: Description, schema: JsonSchema): JsonSchema {
  const { $ref: _, ...beside } = schema;
  return { ...resolve(description, schema), ...beside };
}

function bodyOf(
  description: Description,
  operation: Operation,
): (Media & { type: string; schema: JsonSchema; required: boolean }) | undefined {
  const { content = {}, required = false } = resolve(description, operation.requestBody) ?? {};
  const types = Object.keys(content);
  if (!types.length) return;
  const type = BODY_TYPES.map((pattern) => types.find((name) => pattern.test(name) || name === '*/*')).find(Boolean);
  const { schema = {}, encoding } = (type && content[type]) || {};
  const isFile =
    !type?.includes('json') && /"binary"|"contentMediaType"/.test(JSON.stringify(selfContained(description, schema)));
  if (!type || isFile) throw new Error(`its body is a file, or ${types[0]}, which a model cannot write`);
  return { type: type.includes('*') ? 'application/json' : type, schema, encoding, required };
}
