import { Template } from '@huggingface/jinja';
import type { Generation } from './chat/engine.ts';

/** Writes a conversation as the prompt that a model's own chat template gives. */
export function promptWriter(source: string): (conversation: Pick<Generation, 'messages' | 'tools'>) => string {
  const template = new Template(source);
  // The library cannot print an object with this filter, so such a template gets each tool as it would print it.
  const printsTools = source.includes('tool | string');
  return (conversation) => {
    const { messages, tools } = defused(conversation);
    return template.render({
      messages,
      tools: tools.length > 0 ? tools.map((tool) => (printsTools ? inPython(tool) : tool)) : undefined,
      add_generation_prompt: true,
      // On a CPU, thinking would take minutes for each step.
      enable_thinking: false,
    });
  };
}

/** Breaks up anything shaped like a control token, so that text cannot forge a turn. */
function defused({ messages, tools }: Pick<Generation, 'messages' | 'tools'>): Pick<Generation, 'messages' | 'tools'> {
  return JSON.parse(JSON.stringify({ messages, tools }).replaceAll('<|', '<\u200B|'));
}

/** A JSON value as Python prints it, which is what the model was trained on and what `llama-server` writes. */
function inPython(value: unknown): string {
  if (value === null) return 'None';
  if (typeof value === 'boolean') return value ? 'True' : 'False';
  if (Array.isArray(value)) return `[${value.map(inPython).join(', ')}]`;
  if (typeof value === 'object') {
    return `{${Object.entries(value)
      .map((entry) => entry.map(inPython).join(': '))
      .join(', ')}}`;
  }
  const json = JSON.stringify(value);
  return typeof value === 'string' && !value.includes("'") ? `'${json.slice(1, -1).replaceAll('\\"', '"')}'` : json;
}
