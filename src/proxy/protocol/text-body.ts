/** Takes the next piece of a body. The one after it waits until the promise resolves. */
export type OnText = (text: string) => Promise<void>;

/** Resolves at the end of the body, and rejects if that breaks off or `onText` fails. */
type TextReader = (onText: OnText) => Promise<void>;

const directReaders = new WeakMap<ReadableStream, TextReader>();

/** Lets `readText` take a body from its source. A web stream costs more for each token than all that is done with it. */
export function offerDirectReading(body: ReadableStream, reader: TextReader): void {
  directReaders.set(body, reader);
}

/** Passes a body on as text, piece by piece as it arrives. */
export async function readText(body: ReadableStream<Uint8Array>, onText: OnText): Promise<void> {
  const readDirectly = directReaders.get(body);
  if (readDirectly) return readDirectly(onText);
  const reader = body.getReader();
  const decoder = new TextDecoder();
  for (let bytes; (bytes = (await reader.read()).value);) await onText(decoder.decode(bytes, { stream: true }));
}
