import type { PromptMessage } from './engine.ts';
import { parseJson, type AnsweredCall, type Run, type Thread } from './thread.ts';

const DEFAULT_INSTRUCTIONS = 'You are a helpful assistant.';
/** Results before a run's last step led to another call, so the reply needs only their start. */
const EARLIER_RESULT_CHARACTERS = 400;

/** Asks for the reply. It shows no tools and no JSON, as the model would answer in kind. */
export function speakPrompt({ instructions, runs }: Thread): PromptMessage[] {
  const turns = runs.flatMap((run): PromptMessage[] => [
    { role: 'user', text: question(run) },
    { role: 'assistant', text: run.reply },
  ]);
  return [{ role: 'system', text: instructions || DEFAULT_INSTRUCTIONS }, ...turns.slice(0, -1)];
}

/** Left to open its reply freely after an error, the model says that it did what was asked. */
export function replyOpening({ steps }: Run): string {
  const calls = steps.at(-1) ?? [];
  if (!calls.some(({ error }) => error)) return '';
  if (calls.some(({ error }) => error?.code === 'outcome_unknown')) return 'I am not sure whether';
  return calls.every(({ error }) => error?.code === 'declined') ? 'I did not' : 'I could not';
}

function question({ request, steps }: Run): string {
  if (steps.length === 0) return request;
  const outcomes = steps.flatMap((step, index) =>
    step.map((call) => outcome(call, index < steps.length - 1 ? EARLIER_RESULT_CHARACTERS : Infinity)),
  );
  return `${request}\n\nWhat you did for me:\n${outcomes.join('\n')}\n\nTell me the outcome in one or two plain sentences, using only these facts.`;
}

function outcome(call: AnsweredCall, limit: number): string {
  const action = `- ${call.name.replaceAll('_', ' ')} (${inWords(parseJson(call.arguments))})`;
  if (call.error?.code === 'declined') return `${action}: NOT done, because I declined it.`;
  if (call.error) return `${action}: failed. ${call.error.message}`;
  return `${action}: ${inWords(parseJson(call.result)).slice(0, limit)}`;
}

function inWords(value: unknown): string {
  if (Array.isArray(value)) return value.map(inWords).join('; ') || 'none';
  if (typeof value !== 'object' || value === null) return String(value);
  return Object.entries(value)
    .map(([key, item]) => `${key}: ${inWords(item)}`)
    .join(', ');
}
