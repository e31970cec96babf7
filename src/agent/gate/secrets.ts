import { parseExactJson, replaceJsonValues } from '../../common/exact-json.ts';
import type { Entry, SecretSource } from '../journal/entries.ts';
import type { Journal } from '../journal/journal.ts';
import type { CallRecord } from '../journal/run.ts';
import type { Services } from '../services.ts';
import { readArguments } from '../tools/schema/arguments.ts';
import { ToolError, type Tool } from '../tools/tool.ts';

const PLACEHOLDER = /^"\(hidden(?: (\d+))?\)"$/;
const NOT_KEPT = 'Secrets are not stored, and "(hidden)" is not the value. Send the call again with the real value.';

/**
 * Puts a placeholder in the place of each secret in a call's arguments, before they are stored or shown. The secrets
 * stay in this page's memory. `sources` says where the visitor wrote them, for another page to find them again.
 */
export function maskSecrets(
  { secretsByCall }: Services,
  { path }: Journal,
  tool: Tool,
  call: { id: string; arguments: string; secrets?: SecretSource[] },
): { arguments: string; secrets?: SecretSource[] } {
  if (!tool.secrets) return { arguments: call.arguments };
  let secrets: Set<string>;
  try {
    secrets = new Set(tool.secrets(parseExactJson(call.arguments) as object).map(String));
  } catch {
    // Nothing tells which part is secret, so none is kept. The call then fails as malformed.
    return { arguments: '(hidden)' };
  }
  const sources = [...(call.secrets ?? [])];
  const tokens = secretsByCall.get(call.id) ?? [];
  const masked = replaceJsonValues(call.arguments, (token) => {
    const isNumber = token[0] !== '"';
    const value = isNumber ? token : (JSON.parse(token) as string);
    if (!value || !secrets.has(value) || PLACEHOLDER.test(token)) return token;
    const count = Math.max(sources.length, tokens.length) + 1;
    tokens[count - 1] = token;
    sources[count - 1] = { message: findInMessages(path, value), isNumber };
    return count > 1 ? `"(hidden ${count})"` : '"(hidden)"';
  });
  secretsByCall.set(call.id, tokens);
  return { arguments: masked, secrets: sources.length ? sources : undefined };
}

/** A stored call's arguments as its tool takes them: with the secrets put back, and validated. */
export async function argumentsFor(
  { secretsByCall, records }: Services,
  { thread }: Journal,
  tool: Tool,
  record: CallRecord,
): Promise<unknown> {
  const { call, arguments: text } = record;
  if (!tool.secrets || !text.includes('"(hidden')) return readArguments(tool.inputSchema, text);
  const fromMessages = await Promise.all(
    (call.secrets ?? []).map(async ({ message, isNumber }) => {
      const [entry] = message ? await records.entries(thread.id, message.entryId, message.entryId + 1) : [];
      if (entry?.type !== 'user') return;
      const value = entry.text.slice(message!.from, message!.to);
      return isNumber ? value : JSON.stringify(value);
    }),
  );
  const revealed = replaceJsonValues(text, (token) => {
    const placeholder = PLACEHOLDER.exec(token);
    if (!placeholder) return token;
    const index = Number(placeholder[1] ?? 1) - 1;
    const secret = secretsByCall.get(call.id)?.[index] ?? fromMessages[index];
    if (!secret) throw new ToolError('invalid_arguments', NOT_KEPT);
    return secret;
  });
  return readArguments(tool.inputSchema, revealed);
}

function findInMessages(path: readonly Entry[], value: string): SecretSource['message'] {
  const entry = path.findLast((each) => each.type === 'user' && each.text.includes(value));
  if (entry?.type !== 'user') return;
  const from = entry.text.indexOf(value);
  return { entryId: entry.id, from, to: from + value.length };
}
