import { fingerprint } from '../../common/json.ts';
import { toJsonSchema, validate } from '../../agent/tools/schema/schema.ts';
import { ToolError, type JsonSchema, type Schema, type State, type Tool } from '../../agent/tools/tool.ts';
import { say } from '../wording/say.ts';
import { jsonCopy } from './json-copy.ts';

const MAX_SUMMARY_LENGTH = 120;

type Writable = Required<State>;

interface Arguments {
  name: string;
  value?: unknown;
}

interface Memo {
  /** Absent when JSON cannot hold the earlier value. */
  before?: unknown;
  after: string;
}

/** `state_read` and, if any state can be set, `state_write`. */
export async function stateTools(shared: readonly State[]): Promise<Tool[]> {
  // Components come and go in any order. The same states must give the same tools, for approvals and prompt caches.
  const states = shared.toSorted((a, b) => (a.name < b.name ? -1 : 1));
  const writable = states.filter((state): state is Writable => !!state.set && !!state.schema);
  if (!states.length) return [];
  return writable.length ? [readTool(states), await writeTool(writable)] : [readTool(states)];
}

function readTool(states: readonly State[]): Tool<Arguments> {
  return {
    name: 'state_read',
    title: say('readAState'),
    description: `Call to read the current value of the application's state. The states are:${list(states)}`,
    capability: 'state.read',
    readOnly: true,
    pinned: true,
    inputSchema: argumentsSchema(states),
    intent: ({ name }) => ({ summary: say('readState', name) }),
    async execute({ name }) {
      const state = named(states, name);
      return { value: jsonCopy(await state.get()).json, schema: state.schema && (await describeSchema(state)) };
    },
  };
}

async function writeTool(states: readonly Writable[]): Promise<Tool<Arguments>> {
  // A reference is relative to its own schema's root, so it would dangle here. `state_read` gives such a schema whole.
  const schemas = (await Promise.all(states.map(describeSchema))).map((schema, index) => ({
    ...(!JSON.stringify(schema).includes('"$ref"') && schema),
    title: states[index]!.name,
  }));
  return {
    name: 'state_write',
    title: say('writeAState'),
    description: `Call to replace a state's whole value. To change a part, read it first and keep the rest. The states are:${list(states)}`,
    capability: 'state.write',
    pinned: true,
    inputSchema: argumentsSchema(states, schemas.length > 1 ? { anyOf: schemas } : schemas[0]),
    intent({ name, value }) {
      const text = JSON.stringify(jsonCopy(value).json);
      return { summary: text.length > MAX_SUMMARY_LENGTH ? say('replaceState', name) : say('setState', name, text) };
    },
    async execute({ name, value }, { allows, saveForUndo }) {
      const state = named(states, name);
      const before = jsonCopy(await state.get());
      await state.set(value);
      const after = jsonCopy(await state.get());
      saveForUndo({ ...(before.exact && { before: before.json }), after: fingerprint(after.json) } satisfies Memo);
      // A store may adjust or ignore what it is given, so the model is told what it holds now, if it may read that.
      const asGiven = fingerprint(after.json) === fingerprint(jsonCopy(value).json);
      if (asGiven) return `${name} is set.`;
      return {
        note: `${name} now differs from the value given.`,
        value: allows('state.read') ? after.json : undefined,
      };
    },
    async undo({ name }, context) {
      const state = named(states, name);
      const memo = context.memo as Memo | undefined;
      // The memo comes from the history, so it is checked like any write. What it holds is restored exactly, though:
      // the schema's output could be transformed a second time.
      const fits = await validate(state.schema, memo?.before).then(
        () => true,
        () => false,
      );
      if (!memo || !('before' in memo) || !fits) throw new Error(`The earlier value of ${name} cannot be restored.`);
      if (fingerprint(jsonCopy(await state.get()).json) !== memo.after) throw new Error(`${name} has changed since.`);
      await state.set(structuredClone(memo.before));
    },
  };
}

/** Checks `value` against the named state's own schema, so that the gate does too: for the model and for an edit. */
function argumentsSchema(states: readonly State[], value?: JsonSchema): Schema<Arguments> {
  const properties = { name: { type: 'string', enum: states.map(({ name }) => name) }, ...(value && { value }) };
  const jsonSchema = (): JsonSchema => ({
    type: 'object',
    properties,
    required: Object.keys(properties),
    additionalProperties: false,
  });
  return {
    '~standard': {
      version: 1,
      vendor: 'agent-chat',
      jsonSchema: { input: jsonSchema, output: jsonSchema },
      async validate(input: unknown) {
        const given = Object(input) as Arguments;
        const unknown = Object.keys(given).filter((key) => !Object.hasOwn(properties, key));
        if (unknown.length)
          return { issues: unknown.map((key) => ({ message: `${key} is not an argument of this tool` })) };
        const { name, schema } = named(states, given.name);
        if (!value) return { value: { name } };
        if (given.value === undefined) return { issues: [{ message: 'value is required' }] };
        return { value: { name, value: await validate(schema!, given.value) } };
      },
    },
  };
}

function named<S extends State>(states: readonly S[], name: string): S {
  const state = states.find((state) => state.name === name);
  if (state) return state;
  throw new ToolError('invalid_arguments', `name must be one of: ${states.map(({ name }) => name).join(', ')}`);
}

function describeSchema({ name, schema }: State): Promise<JsonSchema> {
  return toJsonSchema(schema!).catch((cause) => {
    throw new TypeError(`State "${name}": its schema cannot give JSON Schema (${String(cause)}).`);
  });
}

function list(states: readonly State[]): string {
  return states.map(({ name, description }) => `\n- ${name}: ${description}`).join('');
}
