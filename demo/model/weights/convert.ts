import { createWriteStream } from 'node:fs';
import { open, rename, type FileHandle } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { encodeHeader, paddingAfter, type TensorInfo } from './gguf.ts';
import { readMetadata } from './metadata.ts';
import { quantize, quantizedLength } from './quantize.ts';
import { listTensors, readValues, type StoredTensor } from './safetensors.ts';

const SHARDS = ['model-00001-of-00002.safetensors', 'model-00002-of-00002.safetensors'];

/** What `convert` reads from a checkpoint's folder. */
export const CHECKPOINT_FILES = ['config.json', 'tokenizer.json', 'chat_template.jinja', ...SHARDS];

const TENSOR_NAMES: Record<string, string> = {
  embed_tokens: 'token_embd',
  norm: 'output_norm',
  input_layernorm: 'attn_norm',
  post_attention_layernorm: 'ffn_norm',
  'self_attn.q_proj': 'attn_q',
  'self_attn.k_proj': 'attn_k',
  'self_attn.v_proj': 'attn_v',
  'self_attn.o_proj': 'attn_output',
  'mlp.gate_proj': 'ffn_gate',
  'mlp.up_proj': 'ffn_up',
  'mlp.down_proj': 'ffn_down',
};

type ProgressListener = (done: number, total: number) => void;

/** Writes a SmolLM3 checkpoint as GGUF. `target` comes to exist only when it is whole. */
export async function convert(folder: string, target: string, onProgress: ProgressListener): Promise<void> {
  const partial = `${target}.partial`;
  const shards: FileHandle[] = [];
  try {
    for (const name of SHARDS) shards.push(await open(join(folder, name)));
    await pipeline(encodeModel(folder, shards, onProgress), createWriteStream(partial, { flush: true }));
  } finally {
    await Promise.all(shards.map((shard) => shard.close()));
  }
  await rename(partial, target);
}

async function* encodeModel(
  folder: string,
  shards: FileHandle[],
  onProgress: ProgressListener,
): AsyncGenerator<Uint8Array> {
  const { metadata, headSize } = await readMetadata(folder);
  const tensors = (await Promise.all(shards.map(listTensors))).flat().map((stored) => ({ stored, ...plan(stored) }));
  const total = tensors.reduce((sum, { length }) => sum + length, 0);
  let done = 0;
  yield encodeHeader(metadata, tensors);
  for (const { stored, name, shape, type, length } of tensors) {
    onProgress(done, total);
    const values = await readValues(stored);
    if (/attn_[qk]\./.test(name)) interleaveHeads(values, shape[1]!, headSize);
    yield type === 'F32' ? new Uint8Array(values.buffer) : quantize(values, type);
    yield paddingAfter(length);
    done += length;
  }
  onProgress(done, total);
}

function plan({ name, shape }: StoredTensor): TensorInfo {
  const [, layer, part = ''] = /^model\.(?:layers\.(\d+)\.)?(.+)\.weight$/.exec(name) ?? [];
  const renamed = TENSOR_NAMES[part];
  if (!renamed) throw new Error(`The weights hold a tensor that SmolLM3 does not have: ${name}.`);
  const count = shape.reduce((product, size) => product * size);
  // The embeddings are also the output layer, where four bits would cost the most.
  const type = shape.length === 1 ? 'F32' : layer ? 'Q4_0' : 'Q8_0';
  return {
    name: `${layer ? `blk.${layer}.` : ''}${renamed}.weight`,
    shape,
    type,
    length: type === 'F32' ? count * Float32Array.BYTES_PER_ELEMENT : quantizedLength(count, type),
  };
}

/** Transformers rotates the two halves of a head against each other, llama.cpp adjacent rows. */
function interleaveHeads(values: Float32Array, rowSize: number, headSize: number): void {
  for (let start = 0; start < values.length; start += headSize * rowSize) {
    const head = values.slice(start, start + headSize * rowSize);
    for (let row = 0; row < headSize; row++) {
      const from = ((row >> 1) + (row & 1) * (headSize / 2)) * rowSize;
      values.set(head.subarray(from, from + rowSize), start + row * rowSize);
    }
  }
}
