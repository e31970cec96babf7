import type { StandardJSONSchemaV1, StandardSchemaV1 } from '@standard-schema/spec';
import type { JsonSchema } from '../../common/json.ts';
import type { Change, ErrorCode, GuideStep } from '../journal/entries.ts';
import type { CallView } from '../view/view.ts';

export type { Change, ErrorCode, JsonSchema };

/** zod, any Standard Schema that can give JSON Schema, or plain JSON Schema. */
export type Schema<Value = unknown> = StandardSchemaV1<unknown, Value> | JsonSchema;

export interface ToolContext extends IntentContext {
  /** Aborts when the run is stopped or the call times out. */
  signal: AbortSignal;
  /** Unique to this call and the same after a reload, so it serves as an idempotency key. */
  callId: string;
  /** Whether this call holds a capability, by the allowlist or by the visitor's approval of it. */
  allows(capability: string): boolean;
  /** Present if only "Approve for this request" covers the call. True while what the page does may be put down to it. */
  mustStayRoutine?(): boolean;
  /** Keeps a JSON value in the history for `undo`. The model never sees it. */
  saveForUndo(memo: unknown): void;
  /** Shows the model a picture, given as a data URL, along with the result. */
  attachImage(dataUrl: string): void;
  /** Shows a value on the tool's card while it runs. It is not stored, and the model never sees it. */
  progress(value: unknown): void;
}

export interface IntentContext {
  /** Whether the capability is allowed without asking. */
  allows?(capability: string): boolean;
  /** When the visitor made the request that this call serves, in milliseconds since the epoch. */
  askedAt: number;
  /** The file of that name that the visitor attached, as they gave it. Rejects with the names that there are. */
  attachment(name: string): Promise<File>;
}

/** What one particular call would do, worked out before it is approved and again just before it runs. */
export interface Intent {
  /** For people: "Click 'Place order'". If it changes after an approval, the visitor is asked again. */
  summary?: string;
  /** Tells the thing that the call acts on from any other. If it changes after an approval, the visitor is asked again. */
  target?: string;
  /** What this call needs besides the tool's own capability. */
  capabilities?: string[];
  /** Ask the visitor even if the policy allows the call, and do not remember the answer. */
  confirm?: boolean;
  /** What the approval card lists and edits in place of the arguments. Empty if the summary says it all. */
  changes?: Change[];
  /** The call is of so little consequence that "Approve for this request" covers it. */
  routine?: boolean;
  /** For a tool with a `guide`: what the visitor is to do. */
  step?: GuideStep;
}

/** How a step of a guide ended. `confirmed` is the visitor's word that they did it, where `done` was seen. */
export type StepOutcome = 'done' | 'confirmed' | 'skipped' | 'other' | 'gone';

/** The control that a step points at. */
export interface StepTarget {
  /** Where it is in the window. */
  box(): DOMRect;
  /** Where the controls around it are, which an explanation should leave uncovered. */
  neighbours(): DOMRect[];
  /** Scrolls to it and gives it the focus. */
  goTo(): void;
}

/** The page's side of a tool whose question the visitor answers by doing a step. */
export interface Guide {
  /**
   * Marks the target, and resolves once the page shows how the step ended. `onTarget` is called whenever the target is
   * found, or is missing. Rejects when the signal aborts.
   */
  watch(
    step: GuideStep,
    context: { callId: string; signal: AbortSignal; onTarget(target: StepTarget | undefined): void },
  ): Promise<StepOutcome>;
  /** The call's result. There is no outcome if the visitor wrote a message instead. */
  report(outcome: StepOutcome | undefined, context: { callId: string }): Promise<string>;
}

// Arguments default to `any` so that a tool with a plain JSON Schema can destructure them.
// oxlint-disable-next-line typescript/no-explicit-any
export interface Tool<Args = any, Data = any> {
  /** Letters, digits, `_` and `-`; at most 64. */
  name: string;
  /** Tells the model when to call the tool. */
  description: string;
  /** For people. */
  title?: string;
  inputSchema: Schema<Args>;
  /** A string is sent as it is, a `Response` as its body, and anything else as JSON. A thrown error's message goes to the model. */
  execute?(args: Args, context: ToolContext): Data | Promise<Data>;
  /** In place of `execute`: the visitor gives the result, through a form made from this or through `render`. */
  answerSchema?: Schema<Data> | ((args: Args) => Schema<Data>);
  /** With `answerSchema`: the visitor answers by doing the `step` of the call's intent. */
  guide?: Guide;
  /** What the model is told of the result. The tool's card gets all of it. */
  toModel?(data: Data): unknown;
  /** What the allowlist must grant. Default: the name. */
  capability?: string;
  /** May run beside other reads, start while the model is still streaming, and be repeated after a reload. */
  readOnly?: boolean;
  /** Always asks, even when allowed, and cannot be remembered. */
  destructive?: boolean;
  /** Default: 60,000. */
  timeoutMs?: number;
  /** Stays on offer when there are too many tools to offer them all. */
  pinned?: boolean;
  /** Is offered only where a policy names its capability in full, and not for a wildcard alone. */
  optIn?: boolean;
  /** Return false to leave the tool out of the next request. It still runs if it is called. */
  available?(): boolean;
  /** The tool is called with no arguments for each message, and the model is given the result if it has changed. */
  readsPage?: boolean;
  /** Words that send the model on from this result, if it is seldom the end of a task. The visitor's request follows them. */
  leadOn?(result: { text: string; failed: boolean }): string | undefined;
  /** The call builds on those before it in its turn, so it does not run if one of them failed. */
  sequential?: boolean;
  /** Throw to refuse the call before anyone is asked about it. */
  intent?(args: Args, context: IntentContext): Intent | Promise<Intent>;
  /**
   * The strings among these arguments, which are not validated yet, that are secret. Cards, events and the history
   * show "(hidden)" in their place. `intent` and `execute` get them as they are.
   */
  secrets?(args: Partial<Args>): string[];
  /** Marks on the page what a call waiting for approval would touch. Returns a function that removes the mark. */
  highlight?(args: Args): () => void;
  /** Whether the `target` of a waiting approval is there, after a page load too. If not, the card offers no Approve. */
  findTarget?(target: string): Promise<boolean>;
  /** Gives the card an Undo button. Throw to refuse, for instance when the value has changed since. */
  undo?(args: Args, context: { callId: string; result: string; memo: unknown }): unknown;
  /** The page died while this call ran. Return its result if that can be established, otherwise `undefined`. */
  recover?(args: Args, context: { callId: string }): unknown;
  /** Something the model should always know while this tool is allowed. It is told again whenever it changes. */
  context?(request: Pick<IntentContext, 'askedAt'>): string | undefined;
  /** Replaces the body of the tool's card with a DOM node or a Lit template. */
  render?(card: Card<Args, Data>): unknown;
}

/** What a card is drawn from. */
// oxlint-disable-next-line typescript/no-explicit-any
export interface Card<Args = any, Data = any> extends CallView {
  /** As far as they have streamed, and before the schema has checked them. */
  args: Partial<Args>;
  /** What the tool returned, once it is done. */
  data?: Data;
  /** What the tool last passed to `progress`, while it runs. */
  progress?: unknown;
  /** Answers the call while its status is `question`. Rejects if the value does not fit `answerSchema`. */
  answer(value: Data): Promise<void>;
  /** An element in the page's own DOM, and so under its styles, that shows as the card's body. It is made when first read. */
  readonly container: HTMLElement;
  /** Aborts when the card leaves the screen, or another function takes over drawing it. */
  signal: AbortSignal;
}

/** Cards by the name of the tool, for when the tool has no `render` or is not on this page. */
export type Renderers = Record<string, (card: Card) => unknown>;

/** Application state that a site shares with the agent. */
// oxlint-disable-next-line typescript/no-explicit-any
export interface State<Value = any> {
  name: string;
  description: string;
  get(): Value | Promise<Value>;
  /** Without `set` the state is read-only. With it, `schema` is required. */
  set?(value: Value): unknown;
  schema?: Schema<Value>;
}

/** Tools that come and go, such as an MCP server's. */
export interface ToolSource {
  /** Called before each step and each call, so it should answer from a cache. */
  tools(): readonly Tool[] | Promise<readonly Tool[]>;
}

/** The arguments of a tool with a plain JSON Schema. */
export type Untyped = Parameters<NonNullable<Tool['execute']>>[0];

/** Thrown by a tool to answer with a code other than `failed`. */
export class ToolError extends Error {
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string) {
    super(message);
    this.code = code;
  }
}

/** Checks a definition, and infers the type of its arguments from the schema. */
export function defineTool<Args = Untyped, Data = unknown>(tool: Tool<Args, Data>): Tool<Args, Data> {
  checkTools([tool]);
  return tool;
}

/** Throws, naming the tool, for a definition that providers would reject. */
export function checkTools(tools: readonly Tool[]): void {
  const names = new Set<string>();
  for (const tool of tools) {
    const fault = names.has(tool.name) ? 'another tool has the same name' : findFault(tool);
    if (fault) throw new TypeError(`Tool "${tool.name}": ${fault}.`);
    names.add(tool.name);
  }
}

export function checkStates(states: readonly State[]): void {
  states.forEach(({ name, get, set, schema }, index) => {
    if (!name || typeof get !== 'function' || (set && !schema) || states.findIndex((s) => s.name === name) < index) {
      throw new TypeError(`State "${name}" needs a name of its own, get(), and a schema if it has set().`);
    }
  });
}

export function isStandardSchema(schema: Schema): schema is StandardSchemaV1 {
  return '~standard' in schema;
}

/** The JSON Schema, where it can be had without loading a converter. `zod/mini` needs one. */
export function readyJsonSchema(schema: Schema): JsonSchema | undefined {
  if (!isStandardSchema(schema)) return schema;
  return (schema['~standard'] as Partial<StandardJSONSchemaV1.Props>).jsonSchema?.input({ target: 'draft-2020-12' });
}

function findFault({
  name,
  description,
  inputSchema,
  execute,
  answerSchema,
  capability = name,
}: Tool): string | undefined {
  if (typeof name !== 'string' || !/^[\w-]{1,64}$/.test(name)) return 'a name is 1 to 64 letters, digits, "_" or "-"';
  if (/^(final_answer|tool_search|read_left_out)$/.test(name)) return 'the name is reserved';
  if (!/^[\w-]+(\.[\w-]+)*$/.test(capability)) return 'a capability is words joined by dots';
  if (typeof description !== 'string') return 'it needs a description';
  if (typeof execute !== 'function' && !answerSchema) return 'it needs execute()';
  try {
    // zod/mini cannot give JSON Schema yet, but it does name its own type.
    const root = readyJsonSchema(inputSchema) ?? (inputSchema as JsonSchema);
    if (root.type === 'object') return;
    return 'inputSchema must have type "object"';
  } catch (error) {
    return `inputSchema must be an object that gives JSON Schema (${String(error)})`;
  }
}
