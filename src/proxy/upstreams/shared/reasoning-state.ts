import * as z from 'zod';
import type { AssistantMessage, Call } from '../../protocol/chat-request.ts';
import type { Chunk } from '../../protocol/chunk.ts';
import type { Settings } from '../../settings/proxy-options.ts';

/**
 * The browser keeps a turn's `reasoning_details` and sends them back, not knowing whether the operator has changed
 * model since. So the proxy stamps each turn that has state with its maker, a digest of the provider, address and
 * model, and sends the state back only to that same upstream.
 */
const STAMP = 'agent-chat.stamp';

/** A turn's pieces in the order that they were made. Text and calls are only pointed to: the message holds them. */
const outline = z.array(
  z.discriminatedUnion('kind', [
    z.object({ kind: z.literal('reasoning'), item: z.unknown() }),
    z.object({
      kind: z.literal('text'),
      length: z.int().nonnegative(),
      id: z.string().optional(),
      phase: z.string().nullish(),
    }),
    z.object({ kind: z.literal('call'), id: z.string().optional() }),
  ]),
);

export type Outline = z.output<typeof outline>;

export type Piece<Item> =
  | { kind: 'reasoning'; item: Item }
  | { kind: 'text'; text: string; id?: string; phase?: string | null }
  | { kind: 'call'; call: Call; id?: string };

/** Tells upstreams apart without revealing their addresses. */
export async function makerOf({ provider, baseURL, model }: Settings): Promise<string> {
  const digest = await crypto.subtle.digest(
    'SHA-256',
    new TextEncoder().encode(JSON.stringify([provider, baseURL, model])),
  );
  return new DataView(digest).getBigUint64(0).toString(36);
}

export function stamp(maker: string, outline?: Outline): Chunk {
  return { delta: { reasoning_details: [{ type: STAMP, maker, outline }] } };
}

export function isStamp(detail: Record<string, unknown>): boolean {
  return detail.type === STAMP;
}

/** Strips all reasoning state from a turn, unless `maker` made it. */
export function withStateOf(maker: string | undefined, message: AssistantMessage): AssistantMessage {
  if (maker && message.reasoning_details?.find(isStamp)?.maker === maker) return message;
  const calls = message.tool_calls?.map((call) => ({ ...call, extra_content: undefined }));
  return { role: 'assistant', content: message.content, tool_calls: calls };
}

/**
 * Puts a turn back together as it was made. Reasoning comes back from the browser, so it must fit `itemSchema`. If it
 * does not, or the turn was cut short or edited since, only its text and calls are replayed.
 */
export function piecesOf<Item>(message: AssistantMessage, itemSchema: z.ZodType<Item>): Piece<Item>[] {
  const text = message.content ?? '';
  const calls = message.tool_calls ?? [];
  const plain: Piece<Item>[] = [{ kind: 'text', text }, ...calls.map((call) => ({ kind: 'call' as const, call }))];
  const recorded = message.reasoning_details?.find(isStamp)?.outline;
  if (!recorded) return plain;

  const pieces: Piece<Item>[] = [];
  let characters = 0;
  let callCount = 0;
  for (const entry of outline.safeParse(recorded).data ?? []) {
    if (entry.kind === 'text') {
      pieces.push({ ...entry, text: text.slice(characters, (characters += entry.length)) });
    } else if (entry.kind === 'call') {
      const call = calls[callCount++];
      if (!call) return plain;
      pieces.push({ ...entry, call });
    } else {
      const { success, data } = itemSchema.safeParse(entry.item);
      if (!success) return plain;
      pieces.push({ kind: 'reasoning', item: data });
    }
  }
  // Providers refuse reasoning that nothing follows.
  while (pieces.at(-1)?.kind === 'reasoning') pieces.pop();
  return characters === text.length && callCount === calls.length ? pieces : plain;
}
