// llama.cpp's block formats: each run of 32 values becomes a float16 scale and 32 small integers.
const BLOCK_VALUES = 32;
const SCALE_BYTES = 2;

const FORMATS = {
  Q8_0: { valueBytes: BLOCK_VALUES, encode: encodeBytes },
  Q4_0: { valueBytes: BLOCK_VALUES / 2, encode: encodeNibbles },
};

export type Quantization = keyof typeof FORMATS;

export function quantizedLength(valueCount: number, format: Quantization): number {
  return (valueCount / BLOCK_VALUES) * (SCALE_BYTES + FORMATS[format].valueBytes);
}

export function quantize(values: Float32Array, format: Quantization): Uint8Array {
  const { valueBytes, encode } = FORMATS[format];
  const bytes = new Uint8Array(quantizedLength(values.length, format));
  const view = new DataView(bytes.buffer);
  for (let from = 0, to = 0; from < values.length; from += BLOCK_VALUES, to += SCALE_BYTES + valueBytes) {
    let extreme = 0;
    for (let index = from; index < from + BLOCK_VALUES; index++) {
      if (Math.abs(values[index]!) > Math.abs(extreme)) extreme = values[index]!;
    }
    if (extreme !== 0) view.setUint16(to, toFloat16(encode(values, from, extreme, bytes, to + SCALE_BYTES)), true);
  }
  return bytes;
}

/** A signed byte for each value. Returns the scale. */
function encodeBytes(values: Float32Array, from: number, extreme: number, bytes: Uint8Array, to: number): number {
  const scale = Math.abs(extreme) / 127;
  for (let index = 0; index < BLOCK_VALUES; index++)
    bytes[to + index] = Math.floor(values[from + index]! / scale + 0.5);
  return scale;
}

/** Four bits for each value, from -8 to 7, so the scale's sign puts the extreme at -8. Returns the scale. */
function encodeNibbles(values: Float32Array, from: number, extreme: number, bytes: Uint8Array, to: number): number {
  const scale = extreme / -8;
  const half = BLOCK_VALUES / 2;
  for (let index = 0; index < half; index++) {
    const low = Math.min(15, Math.floor(values[from + index]! / scale + 8.5));
    const high = Math.min(15, Math.floor(values[from + half + index]! / scale + 8.5));
    bytes[to + index] = low | (high << 4);
  }
  return scale;
}

/** The bits of the nearest float16. Node 20 has no `setFloat16`. */
function toFloat16(value: number): number {
  if (value < 0) return 0x8000 | toFloat16(-value);
  const exponent = Math.max(Math.floor(Math.log2(value)), -14);
  // The leading 1 of a normal number carries into the exponent, so subnormals need no branch.
  return ((exponent + 14) << 10) + Math.round((value / 2 ** exponent) * 1024);
}
