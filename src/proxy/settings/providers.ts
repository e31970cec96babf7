/** How a server departs from what its protocol's adapter would send by default. */
export interface Quirks {
  /** The most tokens to ask for: `limits.outputTokens`, or fewer once that has been refused. */
  outputCap: number;
  /** Refuses or ignores a `tool_choice` that demands a call. */
  cannotForce?: boolean;
  /** Gets no reasoning state back. */
  refusesState?: boolean;
  refusesUsageOption?: boolean;
  refusesTemperature?: boolean;
  /** Refuses or drops all but the commonest keywords of JSON Schema. */
  needsPlainSchemas?: boolean;
  /** The kind of part that carries a PDF, if it is not `file`. */
  filePart?: 'image_url' | 'document_url';
  /** Sends reasoning as parts of the content, and takes it back the same way. */
  thinksInContent?: boolean;
  /** Sends encrypted reasoning only when `include` asks for it. */
  needsReasoningIncluded?: boolean;
  /** Wants it on every assistant message, even another model's. */
  needsReasoningContent?: boolean;
  /** Wants one on each turn's first call, even another model's. */
  needsThoughtSignature?: boolean;
  needsMaxCompletionTokens?: boolean;
  /** Takes tools over Chat Completions only with reasoning switched off, as from GPT-5.4. */
  needsReasoningOff?: boolean;
  /** Mistral's rules: call ids of nine alphanumerics, and no user message straight after a result. */
  strictHistory?: boolean;
}

export interface Preset {
  protocol: 'chat' | 'responses' | 'anthropic';
  baseURL?: string;
  /** Where the key is usually kept. Absent when the server may need none. */
  keyVariable?: string;
  quirks?: Partial<Quirks>;
}

function hosted(baseURL: string, keyVariable: string, quirks?: Partial<Quirks>): Preset {
  return { protocol: 'chat', baseURL, keyVariable, quirks };
}

const THINKS_ALOUD = { needsReasoningContent: true, cannotForce: true };

export const PRESETS = {
  openai: { protocol: 'responses', baseURL: 'https://api.openai.com/v1', keyVariable: 'OPENAI_API_KEY' },
  anthropic: { protocol: 'anthropic', baseURL: 'https://api.anthropic.com', keyVariable: 'ANTHROPIC_API_KEY' },
  azure: { protocol: 'responses', keyVariable: 'AZURE_OPENAI_API_KEY', quirks: { needsReasoningIncluded: true } },
  gemini: hosted('https://generativelanguage.googleapis.com/v1beta/openai', 'GEMINI_API_KEY', {
    needsThoughtSignature: true,
    needsPlainSchemas: true,
    filePart: 'image_url',
  }),
  openrouter: hosted('https://openrouter.ai/api/v1', 'OPENROUTER_API_KEY'),
  groq: hosted('https://api.groq.com/openai/v1', 'GROQ_API_KEY', { refusesState: true }),
  cerebras: hosted('https://api.cerebras.ai/v1', 'CEREBRAS_API_KEY', { refusesState: true }),
  mistral: hosted('https://api.mistral.ai/v1', 'MISTRAL_API_KEY', {
    strictHistory: true,
    refusesUsageOption: true,
    thinksInContent: true,
    filePart: 'document_url',
  }),
  deepseek: hosted('https://api.deepseek.com', 'DEEPSEEK_API_KEY', THINKS_ALOUD),
  moonshot: hosted('https://api.moonshot.ai/v1', 'MOONSHOT_API_KEY', { ...THINKS_ALOUD, needsPlainSchemas: true }),
  xai: hosted('https://api.x.ai/v1', 'XAI_API_KEY'),
  ollama: { protocol: 'chat', baseURL: 'http://127.0.0.1:11434/v1', quirks: { cannotForce: true } },
  compatible: { protocol: 'chat' },
} satisfies Record<string, Preset>;

export type Provider = keyof typeof PRESETS;

export const PROVIDERS = Object.keys(PRESETS) as Provider[];

export function presetOf(provider: Provider): Preset {
  return PRESETS[provider];
}

/** From Claude 5.5 and Fable 5.1, thinking is on by default, and is bound to what came before it. */
export function bindsThinking(model: string): boolean {
  const [, family = '', major, minor = 0] = /claude-([a-z]+)-(\d+)(?:[-.](\d)(?!\d))?/.exec(model) ?? [];
  return Number(`${major}.${minor}`) >= (['fable', 'mythos'].includes(family) ? 5.1 : 5.5);
}

export function knownQuirks(provider: Provider, model: string, outputCap: number): Quirks {
  // Of the models that bind their thinking, only Haiku can be forced.
  return { outputCap, cannotForce: bindsThinking(model) && !model.includes('haiku'), ...presetOf(provider).quirks };
}

/** A server that no preset describes names its quirk when it refuses a request. The first that applies is tried. */
const COMPLAINTS: [keyof Quirks, RegExp][] = [
  ['cannotForce', /tool[_ ]choice|forced tool/i],
  ['needsMaxCompletionTokens', /max_completion_tokens/],
  ['needsReasoningOff', /tools.*reasoning_effort/i],
  ['refusesUsageOption', /stream_options/],
  ['refusesTemperature', /temperature/],
  ['needsThoughtSignature', /missing.*thought_signature/i],
  ['needsReasoningContent', /missing.*reasoning_content|reasoning_content.*(missing|must be passed)/i],
  ['strictHistory', /length (of )?9|role 'user' after role 'tool'|must alternate/],
  ['needsPlainSchemas', /schema|grammar|function(_declarations|\W+parameters)/i],
  ['refusesState', /signature|encrypted.content|thinking|reasoning/i],
];

export function quirkNamedIn(complaint: string, known: Quirks): keyof Quirks | undefined {
  return COMPLAINTS.find(([quirk, pattern]) => !known[quirk] && pattern.test(complaint))?.[0];
}
