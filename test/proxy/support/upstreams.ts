import { anthropic } from './anthropic.ts';
import { chat } from './chat.ts';
import { proxyFor, standIn } from './harness.ts';
import { ollama } from './ollama.ts';
import { responses } from './responses.ts';

/** Each stand-in, with the options of a proxy in front of it. */
export const UPSTREAMS = {
  claude: [anthropic(), { provider: 'anthropic', model: 'claude-haiku-4-5-20251001' }],
  boundClaude: [anthropic({ binding: true }), { provider: 'anthropic', model: 'claude-opus-5-5' }],
  openai: [responses(), { provider: 'openai', model: 'gpt-6-astra' }],
  azure: [responses({ id: 2 }, { azure: true }), { provider: 'azure', model: 'gpt-5-mini' }],
  openaiChat: [chat('openai'), { provider: 'compatible', model: 'gpt-5-mini' }],
  ollama: [ollama(), { provider: 'ollama' }],
  llamaCpp: [chat('llama.cpp'), { provider: 'compatible' }],
  ...Object.fromEntries(
    ['deepseek', 'gemini', 'groq', 'mistral', 'moonshot', 'openrouter'].map((name) => [
      name,
      [chat(name), { provider: name }],
    ]),
  ),
};

export async function start(t, name, turns = [], options = {}) {
  const [provider, preset] = UPSTREAMS[name];
  return proxyFor(t, await standIn(t, provider, turns), { ...preset, ...options });
}
