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
  added_tokens: z.array(z.object({ id: z.int(), content: z.string(), special: z.boolean() })),
  model: z.object({ vocab: z.record(z.string(), z.int()), merges: z.array(z.tuple([z.string(), z.string()])) }),
});

const TOKEN_TYPES = { normal: 1, control: 3, userDefined: 4 };
const MOSTLY_Q4_0 = 2;

/** Describes a SmolLM3 checkpoint in llama.cpp's terms, from the files beside its weights. */
export async function readMetadata(folder: string): Promise<{ metadata: Metadata; headSize: number }> {
  const read = (name: string): Promise<string> => readFile(join(folder, name), 'utf8');
  const config = configSchema.parse(JSON.parse(await read('config.json')));
  const tokenizer = tokenizerSchema.parse(JSON.parse(await read('tokenizer.json')));

  const vocabulary = [
    ...Object.entries(tokenizer.model.vocab).map(([content, id]) => ({ id, content, type: TOKEN_TYPES.normal })),
    ...tokenizer.added_tokens.map(({ id, content, special }) => ({
      id,
      content,
      type: special ? TOKEN_TYPES.control : TOKEN_TYPES.userDefined,
    })),
  ].toSorted((a, b) => a.id - b.id);
  const headSize = config.hidden_size / config.num_attention_heads;
  const metadata: Metadata = {
    'general.architecture': 'smollm3',
    'general.file_type': MOSTLY_Q4_0,
    'general.quantization_version': 2,
    'smollm3.block_count': config.num_hidden_layers,
    'smollm3.context_length': config.max_position_embeddings,
    'smollm3.embedding_length': config.hidden_size,
    'smollm3.feed_forward_length': config.intermediate_size,
    'smollm3.attention.head_count': config.num_attention_heads,
    'smollm3.attention.head_count_kv': config.num_key_value_heads,
    'smollm3.attention.layer_norm_rms_epsilon': { float: config.rms_norm_eps },
    'smollm3.rope.freq_base': { float: config.rope_theta },
    'smollm3.rope.dimension_count': headSize,
    'smollm3.vocab_size': vocabulary.length,
    'tokenizer.ggml.model': 'gpt2',
    'tokenizer.ggml.pre': 'smaug-bpe',
    'tokenizer.ggml.tokens': { strings: vocabulary.map(({ content }) => content) },
    'tokenizer.ggml.token_type': { integers: vocabulary.map(({ type }) => type) },
    'tokenizer.ggml.merges': { strings: tokenizer.model.merges.map((pair) => pair.join(' ')) },
    'tokenizer.ggml.bos_token_id': config.bos_token_id,
    'tokenizer.ggml.eos_token_id': config.eos_token_id,
    'tokenizer.ggml.add_bos_token': false,
    'tokenizer.ggml.add_space_prefix': false,
    'tokenizer.chat_template': await read('chat_template.jinja'),
  };
  return { metadata, headSize };
}
