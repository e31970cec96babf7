import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { test } from 'node:test';
import fc from 'fast-check';
import { convert } from '../../demo/model/weights/convert.ts';
import { quantize } from '../../demo/model/weights/quantize.ts';
import { scratchFolder, tinyCheckpoint } from './support.ts';

function dequantize(block, format) {
  const bits = block[0] | (block[1] << 8);
  const [exponent, fraction] = [(bits >> 10) & 31, (bits & 1023) / 1024];
  const scale = (bits >> 15 ? -1 : 1) * (exponent === 0 ? fraction * 2 ** -14 : (1 + fraction) * 2 ** (exponent - 15));
  if (format === 'Q8_0') return [...Int8Array.from(block.subarray(2, 34))].map((value) => value * scale);
  const pairs = [...block.subarray(2, 18)];
  return [...pairs.map((pair) => pair & 15), ...pairs.map((pair) => pair >> 4)].map((value) => (value - 8) * scale);
}

function parseGguf(bytes) {
  let at = 8;
  const take = (length) => bytes.subarray(at, (at += length));
  const uint32 = () => take(4).readUInt32LE();
  const uint64 = () => Number(take(8).readBigUInt64LE());
  const text = () => String(take(uint64()));
  const times = (length, read) => Array.from({ length }, read);
  const readers = {
    4: uint32,
    5: uint32,
    6: () => take(4).readFloatLE(),
    7: () => take(1)[0] === 1,
    8: text,
    9: (read = readers[uint32()]) => times(uint64(), () => read()),
  };
  const [tensorCount, entryCount] = [uint64(), uint64()];
  const metadata = Object.fromEntries(times(entryCount, () => [text(), readers[uint32()]()]));
  const table = times(tensorCount, () => [text(), times(uint32(), uint64), uint32(), uint64()]);
  const data = bytes.subarray(Math.ceil(at / 32) * 32);
  const tensors = table.map(([name, shape, type, offset]) => [name, { shape, type, data: data.subarray(offset) }]);
  return { metadata, tensors: Object.fromEntries(tensors) };
}

async function checkpointFolder(t, files = tinyCheckpoint()) {
  const folder = await scratchFolder(t);
  for (const [name, bytes] of Object.entries(files)) await writeFile(join(folder, name), bytes);
  return { folder, target: join(folder, 'model.gguf') };
}

test('a checkpoint becomes GGUF with the layout that llama.cpp reads', async (t) => {
  const { folder, target } = await checkpointFolder(t);
  await convert(folder, target, () => {});
  const bytes = await readFile(target);
  const { metadata, tensors } = parseGguf(bytes);
  const rows = (name, length) =>
    Array.from({ length }, (_, row) => Math.round(dequantize(tensors[name].data.subarray(row * 18), 'Q4_0')[0]));

  assert.equal(String(bytes.subarray(0, 8)), 'GGUF\x03\0\0\0');
  assert.deepEqual(metadata['tokenizer.ggml.tokens'], ['Ġa', '7', '<|end|>', '<call>']);
  assert.deepEqual(metadata['tokenizer.ggml.token_type'], [1, 1, 3, 4]);
  assert.deepEqual(metadata['tokenizer.ggml.merges'], ['Ġ a']);
  assert.equal(metadata['smollm3.rope.freq_base'], 130_000);
  assert.equal(metadata['smollm3.rope.dimension_count'], 16);
  assert.deepEqual(tensors['token_embd.weight'].shape, [32, 4]);
  assert.equal(tensors['token_embd.weight'].type, 8);
  assert.deepEqual(rows('blk.0.attn_v.weight', 4), [1, 2, 3, 4]);
  assert.deepEqual(rows('blk.0.attn_q.weight', 4), [1, 9, 2, 10]);
  assert.deepEqual(rows('blk.0.attn_q.weight', 18).slice(14), [8, 16, 17, 25]);
  assert.equal(tensors['output_norm.weight'].type, 0);
  assert.equal(tensors['output_norm.weight'].data.readFloatLE(31 * 4), 1);
});

test('weights that are cut short leave no model behind', async (t) => {
  const files = tinyCheckpoint();
  files['model-00002-of-00002.safetensors'] = files['model-00002-of-00002.safetensors'].subarray(0, -10);
  const { folder, target } = await checkpointFolder(t, files);
  await assert.rejects(
    convert(folder, target, () => {}),
    /cut short/,
  );
  assert.equal(existsSync(target), false);
});

// Four bits reach to -8 and only to 7, so a value near the far end may move by a whole step.
for (const [format, share] of Object.entries({ Q8_0: 0.57 / 127, Q4_0: 1.01 / 8 })) {
  test(`${format} moves a value by at most ${share.toFixed(3)} of its block's largest`, () => {
    const block = fc.float32Array({ min: -8, max: 8, noNaN: true, minLength: 32, maxLength: 32 });
    const property = fc.property(block, fc.constantFrom(1, 1e-2, 1e-4, 0), (unscaled, scale) => {
      const values = unscaled.map((value) => value * scale);
      const tolerance = Math.max(...values.map(Math.abs)) * share + 127 * 2 ** -25;
      return dequantize(quantize(values, format), format).every((got, i) => Math.abs(got - values[i]) <= tolerance);
    });
    fc.assert(property, { seed: 1 });
  });
}
