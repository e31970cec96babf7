import { parseExactJson } from '../../common/exact-json.ts';
import { toPlainData } from '../../common/plain-data.ts';
import type { ToolCall } from '../api.ts';
import type { ResultFact } from '../journal/entries.ts';
import type { Services } from '../services.ts';
import type { Tool } from '../tools/tool.ts';
import { redact, resultOf } from './results.ts';

const MAX_DATA_LENGTH = 5_000_000;

/**
 * The result of a tool that has a card. The card's `data` is what `afterCall` leaves of the whole, and `toModel` is given
 * that, so nothing that the hook removes reaches either.
 */
export async function resultWithData(
  services: Services,
  tool: Tool,
  call: ToolCall,
  returned: unknown,
): Promise<ResultFact> {
  let json: string | undefined;
  const result = await resultOf(services, tool, call, returned, async (value) => {
    const redacted = await redact(services, call, value);
    // A response's body is text, and so is what many hooks make of an object.
    const mayBeJson = typeof redacted === 'string' && typeof returned !== 'string';
    const data = mayBeJson ? parseOrKeep(redacted) : redacted;
    json = JSON.stringify(data);
    const hasFailed = returned instanceof Error || (returned instanceof Response && !returned.ok);
    return tool.toModel && !hasFailed ? toPlainData(await tool.toModel(data)) : redacted;
  });
  if (json === undefined) return result;
  if (json.length <= MAX_DATA_LENGTH) return { ...result, data: JSON.parse(json) };

  const fault = `The result is ${json.length} characters of JSON, and a card holds at most ${MAX_DATA_LENGTH}.`;
  services.warn(`Tool "${call.name}": ${fault}`);
  if (tool.readOnly && tool.toModel) throw new Error(`${fault} Ask for less.`);
  return { ...result, content: `${result.content}\n[${fault} The visitor is not shown it.]` };
}

export function parseOrKeep(text: string): unknown {
  try {
    return parseExactJson(text);
  } catch {
    return text;
  }
}
