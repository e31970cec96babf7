import type { JsonSchema } from '../../agent/tools/tool.ts';

/** The part of WebMCP that an agent uses, as Chromium 156 has it. */
export interface ModelContext extends EventTarget {
  getTools(): Promise<Descriptor[]>;
  /** Resolves to `null` if the call navigated. */
  executeTool(tool: Descriptor, input: object | string, options: { signal?: AbortSignal }): Promise<string | null>;
}

export interface Descriptor {
  name: string;
  title?: string;
  description: string;
  /** JSON text in older versions. */
  inputSchema?: JsonSchema | string;
  annotations?: { readOnlyHint?: boolean; consequentialHint?: boolean; debugging?: boolean };
  origin: string;
  window: Window;
}

/**
 * Chrome before 155 and the polyfill take JSON text, and declare that parameter as required. Trying one form and then
 * the other could run a tool twice.
 */
export function inputFor(context: ModelContext, args: object): object | string {
  return context.executeTool.length > 1 ? JSON.stringify(args) : args;
}

export function inputSchemaOf({ inputSchema }: Descriptor): JsonSchema | undefined {
  return typeof inputSchema === 'string' ? (JSON.parse(inputSchema || '{}') as JsonSchema) : inputSchema;
}

export function modelContextOf(document: Document | undefined): ModelContext | undefined {
  return (document as { modelContext?: ModelContext } | undefined)?.modelContext;
}
