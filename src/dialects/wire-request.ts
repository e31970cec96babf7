import type { JsonSchema } from '../common/json.ts';

export type WirePart =
  | { type: 'text'; text: string }
  | { type: 'image_url'; image_url: { url: string } }
  | { type: 'file'; file: { filename: string; file_data: string } };

export interface WireMessage {
  role: string;
  content?: string | WirePart[] | null;
  tool_calls?: { function: { name: string; arguments: string } }[];
  reasoning_content?: string;
}

/** The fields of a Chat Completions request that this folder rewrites. Any others are kept as they are. */
export interface WireRequest {
  model?: string;
  messages: WireMessage[];
  tools?: { function: { name: string; parameters: JsonSchema } }[];
  tool_choice?: string | { function: { name: string } };
}

export function withSchemas<Request extends WireRequest>(
  request: Request,
  rewrite: (schema: JsonSchema) => JsonSchema,
): Request {
  const tools = request.tools?.map((tool) => ({
    ...tool,
    function: { ...tool.function, parameters: rewrite(tool.function.parameters) },
  }));
  return { ...request, tools };
}

export function partsOf({ content }: WireMessage): WirePart[] {
  return typeof content === 'string' ? [{ type: 'text', text: content }] : (content ?? []);
}

export function textOf(message: WireMessage): string {
  return partsOf(message)
    .flatMap((part) => (part.type === 'text' ? part.text : []))
    .join('\n\n');
}
