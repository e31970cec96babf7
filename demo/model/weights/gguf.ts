// The header of a GGUF file: https://github.com/ggml-org/ggml/blob/master/docs/gguf.md

export type Metadata = Record<string, MetadataValue>;

/** A plain number is stored as an unsigned 32-bit integer, and a list of them as signed ones. */
type MetadataValue = string | boolean | number | { float: number } | { strings: string[] } | { integers: number[] };

export interface TensorInfo {
  name: string;
  /** Outermost dimension first, as in PyTorch. */
  shape: number[];
  type: keyof typeof TENSOR_TYPES;
  length: number;
}

const VERSION = 3;
const ALIGNMENT = 32;
const TENSOR_TYPES = { F32: 0, Q4_0: 2, Q8_0: 8 };
const VALUE_TYPES = { uint32: 4, int32: 5, float32: 6, boolean: 7, string: 8, array: 9 };

/** Everything that comes before the tensors' data, which must follow in order, each padded. */
export function encodeHeader(metadata: Metadata, tensors: TensorInfo[]): Buffer {
  const entries = Object.entries(metadata);
  let offset = 0;
  const header = Buffer.concat([
    Buffer.from('GGUF'),
    uint32(VERSION),
    uint64(tensors.length),
    uint64(entries.length),
    ...entries.flatMap(([key, value]) => [text(key), ...encodeValue(value)]),
    ...tensors.flatMap(({ name, shape, type, length }) => {
      const start = offset;
      offset += length + paddingAfter(length).length;
      const dimensions = shape.toReversed().map(uint64);
      return [text(name), uint32(shape.length), ...dimensions, uint32(TENSOR_TYPES[type]), uint64(start)];
    }),
  ]);
  return Buffer.concat([header, paddingAfter(header.length)]);
}

export function paddingAfter(length: number): Buffer {
  return Buffer.alloc((ALIGNMENT - (length % ALIGNMENT)) % ALIGNMENT);
}

function encodeValue(value: MetadataValue): Buffer[] {
  if (typeof value === 'string') return [uint32(VALUE_TYPES.string), text(value)];
  if (typeof value === 'boolean') return [uint32(VALUE_TYPES.boolean), Buffer.of(Number(value))];
  if (typeof value === 'number') return [uint32(VALUE_TYPES.uint32), uint32(value)];
  if ('float' in value) return [uint32(VALUE_TYPES.float32), bytesOf(Float32Array.of(value.float))];
  if ('strings' in value) return list(VALUE_TYPES.string, value.strings.map(text));
  return list(VALUE_TYPES.int32, value.integers.map(uint32));
}

function list(type: number, items: Buffer[]): Buffer[] {
  return [uint32(VALUE_TYPES.array), uint32(type), uint64(items.length), Buffer.concat(items)];
}

function text(value: string): Buffer {
  return Buffer.concat([uint64(Buffer.byteLength(value)), Buffer.from(value)]);
}

function uint32(value: number): Buffer {
  return bytesOf(Uint32Array.of(value));
}

function uint64(value: number): Buffer {
  return bytesOf(BigUint64Array.of(BigInt(value)));
}

function bytesOf({ buffer }: ArrayBufferView): Buffer {
  return Buffer.from(buffer);
}
