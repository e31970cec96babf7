import { createWriteStream } from 'node:fs';
import { open, rename, type FileHandle } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { encodeHeader, paddingAfter, type TensorInfo } from './gguf.ts';
import { readMetadata } from './metadata.ts';
import { quantize, quantizedLength } from './quantize.ts';
import { listTensors, readValues, type StoredTensor } from './safetensors.ts';

/** What `convert` reads from a checkpoint's folder. */
export const CHECKPOINT_FILES = ['config.json', 'tokenizer.json', 'tokenizer_config.json', 'model.safetensors'];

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

/** Writes a SmolLM2 checkpoint as Q8_0 GGUF. `target` comes to exist only when it is whole. */
export async function convert(folder: string, target: string, onProgress: ProgressListener): Promise<void> {
  const partial = `${target}.partial`;
  const weights = await open(join(folder, 'model.safetensors'));
  try {
    await pipeline(encodeModel(folder, weights, onProgress), createWriteStream(partial, { flush: true }));
  } finally {
    await weights.close();
  }
  await rename(partial, target);
}

async function* encodeModel(
  folder: string,
  weights: FileHandle,
  onProgress: ProgressListener,
): AsyncGenerator<Uint8Array> {
  const { metadata, headSize } = await readMetadata(folder);
  const tensors = (await listTensors(weights)).map((stored) => ({ stored, ...plan(stored) }));
  const total = tensors.reduce((sum, { length }) => sum + length, 0);
  let done = 0;
  yield encodeHeader(metadata, tensors);
  for (const { stored, name, shape, type, length } of tensors) {
    onProgress(done, total);
    const values = await readValues(weights, stored);
    if (/attn_[qk]\./.test(name)) interleaveHeads(values, shape[1]!, headSize);
    yield type === 'F32' ? new Uint8Array(values.buffer) : quantize(values);
    yield paddingAfter(length);
    done += length;
  }
  onProgress(done, total);
}

function plan({ name, shape }: StoredTensor): TensorInfo {
  const [, layer, part = ''] = /^model\.(?:layers\.(\d+)\.)?(.+)\.weight$/.exec(name) ?? [];
  const renamed = TENSOR_NAMES[part];
  if (!renamed) throw new Error(`The weights hold a tensor that SmolLM2 does not have: ${name}.`);
  const count = shape.reduce((product, size) => product * size);
  const isNorm = shape.length === 1;
  return {
    name: `${layer ? `blk.${layer}.` : ''}${renamed}.weight`,
    shape,
    type: isNorm ? 'F32' : 'Q8_0',
    length: isNorm ? count * Float32Array.BYTES_PER_ELEMENT : quantizedLength(count),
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
