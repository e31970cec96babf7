import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import type { Metadata } from './gguf.ts';

const configSchema = z.object({
  bos_token_id: z.int(),
  eos_token_id: z.int(),
  hidden_size: z.int(),
  intermediate_size: z.int(),
  max_position_embeddings: z.int(),
  num_attention_heads: z.int(),
  num_hidden_layers: z.int(),
  num_key_value_heads: z.int(),
  rms_norm_eps: z.number(),
  rope_theta: z.number(),
});

const tokenizerSchema = z.object({
  added_tokens: z.array(z.object({ id: z.int() })),
  model: z.object({ vocab: z.record(z.string(), z.int()), merges: z.array(z.string()) }),
});

const tokenizerConfigSchema = z.object({ chat_template: z.string() });

const TOKEN_TYPES = { normal: 1, control: 3 };
const MOSTLY_Q8_0 = 7;

/** Describes a SmolLM2 checkpoint in llama.cpp's terms, from the JSON files beside its weights. */
export async function readMetadata(folder: string): Promise<{ metadata: Metadata; headSize: number }> {
  const read = async (name: string): Promise<unknown> => JSON.parse(await readFile(join(folder, name), 'utf8'));
  const config = configSchema.parse(await read('config.json'));
  const tokenizer = tokenizerSchema.parse(await read('tokenizer.json'));
  const tokenizerConfig = tokenizerConfigSchema.parse(await read('tokenizer_config.json'));

  const vocabulary = Object.entries(tokenizer.model.vocab).toSorted((a, b) => a[1] - b[1]);
  const added = new Set(tokenizer.added_tokens.map(({ id }) => id));
  const headSize = config.hidden_size / config.num_attention_heads;
  const metadata: Metadata = {
    'general.architecture': 'llama',
    'general.file_type': MOSTLY_Q8_0,
    'general.quantization_version': 2,
    'llama.block_count': config.num_hidden_layers,
    'llama.context_length': config.max_position_embeddings,
    'llama.embedding_length': config.hidden_size,
    'llama.feed_forward_length': config.intermediate_size,
    'llama.attention.head_count': config.num_attention_heads,
    'llama.attention.head_count_kv': config.num_key_value_heads,
    'llama.attention.layer_norm_rms_epsilon': { float: config.rms_norm_eps },
    'llama.rope.freq_base': { float: config.rope_theta },
    'llama.rope.dimension_count': headSize,
    'llama.vocab_size': vocabulary.length,
    'tokenizer.ggml.model': 'gpt2',
    'tokenizer.ggml.pre': 'smollm',
    'tokenizer.ggml.tokens': { strings: vocabulary.map(([token]) => token) },
    'tokenizer.ggml.token_type': {
      integers: vocabulary.map(([, id]) => TOKEN_TYPES[added.has(id) ? 'control' : 'normal']),
    },
    'tokenizer.ggml.merges': { strings: tokenizer.model.merges },
    'tokenizer.ggml.bos_token_id': config.bos_token_id,
    'tokenizer.ggml.eos_token_id': config.eos_token_id,
    'tokenizer.ggml.add_bos_token': false,
    'tokenizer.ggml.add_space_prefix': false,
    'tokenizer.chat_template': tokenizerConfig.chat_template,
  };
  return { metadata, headSize };
}
