import { Decimal } from 'decimal.js';

export const OPERATORS = ['+', '-', '*', '/'] as const;

/** Up to 40 digits on each side of the point, so that sums and products fit `Exact` with nothing rounded. */
export const DECIMAL = /^-?\d{1,40}(\.\d{1,40})?$/;

const Exact = Decimal.clone({ precision: 400 });
const METHODS = { '+': 'plus', '-': 'minus', '*': 'times', '/': 'dividedBy' } as const;

/** The whole equation, with `≈` where a quotient never ends. */
export function calculate(a: string, operator: (typeof OPERATORS)[number], b: string): string {
  const result = new Exact(a)[METHODS[operator]](b);
  if (!result.isFinite()) throw new Error('Division by zero has no result.');
  const endless = result.precision() > Exact.precision - 40;
  return `${a} ${operator} ${b} ${endless ? '≈' : '='} ${(endless ? result.toSignificantDigits(20) : result).toFixed()}`;
}
