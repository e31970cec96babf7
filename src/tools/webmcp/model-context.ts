import type { JsonSchema } from '../../agent/tools/tool.ts';

/** The part of WebMCP that an agent uses, as Chromium 156 has it. */
export interface ModelContext extends EventTarget {
  getTools(): Promise<Descriptor[]>;
  /** Resolves to `null` if the call navigated. */
  executeTool(tool: Descriptor, input: object, options: { signal?: AbortSignal }): Promise<string | null>;
}

export interface Descriptor {
  name: string;
  title?: string;
  description: string;
  inputSchema?: JsonSchema;
  annotations?: { readOnlyHint?: boolean; consequentialHint?: boolean; debugging?: boolean };
  origin: string;
  window: Window;
}

export function modelContextOf(document: Document | undefined): ModelContext | undefined {
  return (document as { modelContext?: ModelContext } | undefined)?.modelContext;
}
