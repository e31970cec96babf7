import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { calculate } from '../../demo/shop/calculate.ts';

test('decimals are exact', () => {
  assert.equal(calculate('0.1', '+', '0.2'), '0.1 + 0.2 = 0.3');
  assert.equal(calculate('1', '/', '1024'), '1 / 1024 = 0.0009765625');
});

test('products of 40-digit numbers agree with BigInt', () => {
  const big = fc.bigInt(1n - 10n ** 40n, 10n ** 40n - 1n);
  fc.assert(
    fc.property(big, big, (a, b) => calculate(`${a}`, '*', `${b}`) === `${a} * ${b} = ${a * b}`),
    { seed: 1 },
  );
});

test('a quotient that never ends is marked as rounded', () => {
  assert.equal(calculate('2', '/', '3'), '2 / 3 ≈ 0.66666666666666666667');
});

test('division by zero is an error', () => {
  for (const a of ['1', '0']) assert.throws(() => calculate(a, '/', '0'), /zero/);
});
