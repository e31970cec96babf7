const BLOCK_VALUES = 32;
const SCALE_BYTES = 2;
const BLOCK_BYTES = SCALE_BYTES + BLOCK_VALUES;

export function quantizedLength(valueCount: number): number {
  return (valueCount / BLOCK_VALUES) * BLOCK_BYTES;
}

/** Q8_0: each block of 32 values becomes a float16 scale and 32 signed bytes. */
export function quantize(values: Float32Array): Uint8Array {
  const bytes = new Uint8Array(quantizedLength(values.length));
  const view = new DataView(bytes.buffer);
  for (let from = 0, to = 0; from < values.length; from += BLOCK_VALUES, to += BLOCK_BYTES) {
    let largest = 0;
    for (let index = 0; index < BLOCK_VALUES; index++) {
      largest = Math.max(largest, Math.abs(values[from + index]!));
    }
    if (largest === 0) continue;
    view.setUint16(to, toFloat16(largest / 127), true);
    const factor = 127 / largest;
    for (let index = 0; index < BLOCK_VALUES; index++) {
      bytes[to + SCALE_BYTES + index] = Math.floor(values[from + index]! * factor + 0.5);
    }
  }
  return bytes;
}

/** The bits of the float16 nearest to a positive number. Node 20 has no `setFloat16`. */
function toFloat16(value: number): number {
  const exponent = Math.max(Math.floor(Math.log2(value)), -14);
  // The leading 1 of a normal number carries into the exponent, so subnormals need no branch.
  return ((exponent + 14) << 10) + Math.round((value / 2 ** exponent) * 1024);
}
