import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export async function scratchFolder(t) {
  const folder = await mkdtemp(join(tmpdir(), 'local-model-'));
  t.after(() => rm(folder, { recursive: true, force: true }));
  return folder;
}

export async function serve(t, listener) {
  const server = createServer(listener).listen(0, '127.0.0.1');
  await once(server, 'listening');
  t.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

/** An engine that gives the texts in order, and fails on one that the grammar would not allow. */
export function scriptedEngine(...texts) {
  const generations = [];
  async function engine(generation) {
    generations.push(generation);
    if (texts.length === 0) throw new Error('The script has no more texts.');
    const whole = texts.shift();
    if (generation.grammar && !matcher(generation.grammar).test(whole)) {
      throw new Error(`The grammar does not allow: ${whole}`);
    }
    const words = whole.split(/(?= )/);
    const said = words.slice(0, generation.maxTokens);
    for (const word of said) generation.onText?.(word);
    return {
      text: said.join(''),
      truncated: said.length < words.length,
      promptTokens: 100,
      cachedTokens: 40,
      completionTokens: said.length,
    };
  }
  return Object.assign(engine, { generations });
}

/** GBNF as a regular expression, with recursive rules unrolled twice. */
export function matcher(grammar) {
  const lines = grammar.split('\n').filter(Boolean);
  const rules = new Map(lines.map((line) => /^(\S+) ::= (.*)$/s.exec(line).slice(1)));
  const token = /"(?:[^"\\]|\\.)*"|\[(?:[^\]\\]|\\.)*\]|\{[\d,]+\}|[a-z][a-z\d-]*|\S/g;
  function expand(name, path) {
    if (path.filter((other) => other === name).length > 2) return '(?!)';
    const parts = rules.get(name).match(token);
    const source = parts.map((part) => {
      if (part.startsWith('"')) return `(?:${JSON.parse(part).replaceAll(/[^\w\s]/g, '\\$&')})`;
      if (/^[a-z]/.test(part)) return expand(part, [...path, name]);
      return part === '(' ? '(?:' : part;
    });
    return `(?:${source.join('')})`;
  }
  return new RegExp(`^${expand('root', [])}$`);
}

export function tool(name, properties = {}, required = Object.keys(properties)) {
  const parameters = { type: 'object', properties, required };
  return { type: 'function', function: { name, description: `Does ${name}.`, parameters } };
}

/** The messages of one step, from `[name, arguments, result]` for each call. */
export function step(...calls) {
  const text = (value) => (typeof value === 'string' ? value : JSON.stringify(value));
  return [
    {
      role: 'assistant',
      content: null,
      tool_calls: calls.map(([name, values], index) => ({
        id: `call_${index}`,
        type: 'function',
        function: { name, arguments: text(values) },
      })),
    },
    ...calls.map(([, , result], index) => ({
      role: 'tool',
      tool_call_id: `call_${index}`,
      content: text(result),
    })),
  ];
}

export const user = (content) => ({ role: 'user', content });

export const written = (name, values) =>
  `<tool_call>\n{"name": "${name}", "arguments": ${JSON.stringify(values).replaceAll('":', '": ')}}\n</tool_call>`;

/** Every value in row `r` of a matrix is `r + 1`. */
function safetensors(shapes) {
  const header = { __metadata__: { format: 'pt' } };
  const halves = [];
  for (const [name, shape] of Object.entries(shapes)) {
    const values = Float32Array.from({ length: shape[0] * (shape[1] ?? 1) }, (_, i) => 1 + (i >> 5));
    const start = halves.length * 2;
    halves.push(...new Uint32Array(values.buffer).map((word) => word >>> 16));
    header[name] = { dtype: 'BF16', shape, data_offsets: [start, halves.length * 2] };
  }
  const json = Buffer.from(JSON.stringify(header));
  return Buffer.concat([
    Buffer.from(BigUint64Array.of(BigInt(json.length)).buffer),
    json,
    Buffer.from(Uint16Array.from(halves).buffer),
  ]);
}

/** A one-layer checkpoint with two heads of 16 rows. */
export function tinyCheckpoint() {
  return {
    'model-00001-of-00002.safetensors': safetensors({
      'model.embed_tokens.weight': [4, 32],
      'model.layers.0.self_attn.q_proj.weight': [32, 32],
    }),
    'model-00002-of-00002.safetensors': safetensors({
      'model.layers.0.self_attn.v_proj.weight': [32, 32],
      'model.norm.weight': [32],
    }),
    'config.json': JSON.stringify({
      bos_token_id: 0,
      eos_token_id: 0,
      hidden_size: 32,
      intermediate_size: 64,
      max_position_embeddings: 128,
      num_attention_heads: 2,
      num_hidden_layers: 1,
      num_key_value_heads: 2,
      rms_norm_eps: 0.5,
      rope_theta: 130_000,
    }),
    'tokenizer.json': JSON.stringify({
      added_tokens: [
        { id: 3, content: '<call>', special: false },
        { id: 2, content: '<|end|>', special: true },
      ],
      model: { vocab: { Ġa: 0, 7: 1 }, merges: [['Ġ', 'a']] },
    }),
    'chat_template.jinja': '{{ messages }}',
  };
}
