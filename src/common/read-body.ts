/** A response's body. Rejects as soon as it passes the limit, without downloading the rest. */
export async function readBody({ body }: Response, maxBytes: number): Promise<Uint8Array> {
  let size = 0;
  const limit = new TransformStream<Uint8Array>({
    transform(chunk, stream) {
      if ((size += chunk.length) > maxBytes) throw new RangeError(`It is larger than ${maxBytes / 1e6} MB.`);
      stream.enqueue(chunk);
    },
  });
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  await body?.pipeThrough(limit).pipeTo(new WritableStream({ write: (chunk) => void chunks.push(chunk) }));
  return new Uint8Array(await new Blob(chunks).arrayBuffer());
}
