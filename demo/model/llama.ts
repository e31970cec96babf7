// This file and template.ts are the only ones that need the runtime to be installed.
import { availableParallelism } from 'node:os';
import {
  getLlama,
  LlamaGrammarEvaluationState,
  LlamaLogLevel,
  type LlamaContextSequence,
  type Token,
} from 'node-llama-cpp';
import { ContextOverflowError, type Engine, type Generated, type Generation } from './chat/engine.ts';
import { promptWriter } from './template.ts';

const MAX_CONTEXT_TOKENS = 8192;
/** Two clients can take turns without pushing each other's prompt out of the cache. */
const SLOTS = 2;
/** Reading cannot be interrupted, so a prompt is read in pieces of a second or two. */
const READ_TOKENS = 128;
/** More cores add little to a model this small, and the browser needs some. */
const MAX_DEFAULT_THREADS = 8;

export async function loadEngine(modelPath: string, threads?: number): Promise<Engine> {
  const llama = await getLlama({ build: 'never', gpu: false, logLevel: LlamaLogLevel.error });
  // The library's default is at least four, and more threads than cores is many times slower.
  llama.maxThreads = threads ?? Math.min(llama.cpuMathCores, availableParallelism(), MAX_DEFAULT_THREADS);
  const model = await llama.loadModel({ modelPath });
  const context = await model.createContext({
    sequences: SLOTS,
    contextSize: { max: MAX_CONTEXT_TOKENS },
    threads: llama.maxThreads,
  });
  const slots = Array.from({ length: SLOTS }, () => context.getSequence());
  const source = model.fileInfo.metadata.tokenizer.chat_template;
  if (!source) throw new Error('The file has no chat template.');
  const writePrompt = promptWriter(source);

  return async (generation) => {
    const prompt = model.tokenize(writePrompt(generation), true);
    if (prompt.length >= context.contextSize - 1) {
      throw new ContextOverflowError(prompt.length, context.contextSize);
    }
    const slot = bestSlot(slots, prompt);
    const cachedTokens = await read(slot, prompt, generation.signal);
    const written = await write(slot, prompt, generation);
    return { ...written, promptTokens: prompt.length, cachedTokens };
  };
}

/** The slot whose cache this prompt would use the most of, and destroy the least of. */
function bestSlot(slots: LlamaContextSequence[], prompt: Token[]): LlamaContextSequence {
  const gain = (slot: LlamaContextSequence): number => {
    const kept = slot.compareContextTokens(prompt).firstDifferentIndex;
    return kept - (slot.nextTokenIndex - kept) / 4;
  };
  return slots.reduce((best, slot) => (gain(slot) > gain(best) ? slot : best));
}

/** Reads what is new in a prompt, but for its last piece. Returns how many tokens were cached. */
async function read(sequence: LlamaContextSequence, prompt: Token[], signal?: AbortSignal): Promise<number> {
  await sequence.adaptStateToTokens(prompt.slice(0, -1), false);
  const cachedTokens = sequence.nextTokenIndex;
  for (let start = cachedTokens; start + READ_TOKENS < prompt.length; start += READ_TOKENS) {
    signal?.throwIfAborted();
    await sequence.evaluateWithoutGeneratingNewTokens(prompt.slice(start, start + READ_TOKENS));
  }
  return cachedTokens;
}

async function write(
  sequence: LlamaContextSequence,
  prompt: Token[],
  { grammar, maxTokens, temperature, signal, onText }: Generation,
): Promise<Pick<Generated, 'text' | 'truncated' | 'completionTokens'>> {
  const { model } = sequence;
  const limit = Math.min(maxTokens, sequence.contextSize - prompt.length - 1);
  const grammarEvaluationState = grammar
    ? new LlamaGrammarEvaluationState({
        model,
        grammar: await model.llama.createGrammar({ grammar }),
      })
    : undefined;
  const unread = prompt.slice(sequence.nextTokenIndex);
  const tokens: Token[] = [];
  let text = '';
  for await (const token of sequence.evaluate(unread, { temperature, grammarEvaluationState })) {
    signal?.throwIfAborted();
    if (tokens.length >= limit) return { text, truncated: true, completionTokens: tokens.length };
    tokens.push(token);
    // A token can end in the middle of a character, which then waits for the next token.
    const whole = model.detokenize(tokens, false, prompt).replace(/\uFFFD+$/, '');
    if (whole.length > text.length) onText?.(whole.slice(text.length));
    text = whole;
  }
  return { text, truncated: false, completionTokens: tokens.length };
}
