// The only file that needs the runtime to be installed.
import { availableParallelism } from 'node:os';
import {
  getLlama,
  LlamaGrammarEvaluationState,
  LlamaLogLevel,
  resolveChatWrapper,
  type ChatHistoryItem,
  type LlamaContextSequence,
  type Token,
} from 'node-llama-cpp';
import {
  ContextOverflowError,
  type Engine,
  type Generated,
  type Generation,
  type PromptMessage,
} from './chat/engine.ts';

const MAX_CONTEXT_TOKENS = 8192;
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
    sequences: 2,
    contextSize: { max: MAX_CONTEXT_TOKENS },
    threads: llama.maxThreads,
  });
  const sequences = { decide: context.getSequence(), speak: context.getSequence() };
  const template = resolveChatWrapper(model);

  return async (generation) => {
    const { purpose, messages, prefill, signal } = generation;
    const answer: PromptMessage = { role: 'assistant', text: prefill };
    // The template keeps its control tokens apart from the messages, so text cannot forge a turn.
    const prompt = template
      .generateContextState({ chatHistory: [...messages, answer].map(toHistoryItem) })
      .contextText.tokenize(model.tokenizer);
    if (prompt.length >= context.contextSize - 1) {
      throw new ContextOverflowError(prompt.length, context.contextSize);
    }
    const sequence = sequences[purpose];
    const cachedTokens = await read(sequence, prompt, signal);
    const written = await write(sequence, prompt, generation);
    return { ...written, promptTokens: prompt.length, cachedTokens };
  };
}

function toHistoryItem({ role, text }: PromptMessage): ChatHistoryItem {
  return role === 'assistant' ? { type: 'model', response: [text] } : { type: role, text };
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
