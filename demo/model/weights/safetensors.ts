import type { FileHandle } from 'node:fs/promises';
import { z } from 'zod';

/** A tensor of bfloat16 values, and where its bytes are. */
export interface StoredTensor {
  name: string;
  shape: number[];
  file: FileHandle;
  position: number;
  length: number;
}

const LENGTH_BYTES = 8;

const tensorsSchema = z.record(
  z.string(),
  z.object({
    dtype: z.literal('BF16'),
    shape: z.array(z.int()),
    data_offsets: z.tuple([z.int(), z.int()]),
  }),
);

/** Reads the table at the start of a file: https://huggingface.co/docs/safetensors#format */
export async function listTensors(file: FileHandle): Promise<StoredTensor[]> {
  const headerLength = Number((await readBytes(file, 0, LENGTH_BYTES)).readBigUInt64LE());
  const header = JSON.parse(String(await readBytes(file, LENGTH_BYTES, headerLength)));
  delete header.__metadata__;
  return Object.entries(tensorsSchema.parse(header)).map(([name, { shape, data_offsets: offsets }]) => ({
    name,
    shape,
    file,
    position: LENGTH_BYTES + headerLength + offsets[0],
    length: offsets[1] - offsets[0],
  }));
}

export async function readValues({ file, position, length }: StoredTensor): Promise<Float32Array> {
  const halves = new Uint16Array((await readBytes(file, position, length)).buffer);
  // A bfloat16 is the upper half of a float32.
  const words = new Uint32Array(halves.length);
  for (let index = 0; index < halves.length; index++) words[index] = halves[index]! << 16;
  return new Float32Array(words.buffer);
}

async function readBytes(file: FileHandle, position: number, length: number): Promise<Buffer> {
  if (position + length > (await file.stat()).size) {
    throw new Error('The weights are cut short, or are not a safetensors file.');
  }
  const { buffer } = await file.read(Buffer.alloc(length), 0, length, position);
  return buffer;
}
