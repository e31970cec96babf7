export const sum = (list) => list.reduce((a, b) => a + b, 0);
const round = (n) => Math.round(n * 10) / 10;
export function median(list) {
  const sorted = list.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** A run that never reached a metric counts as infinitely slow, so capped runs cannot flatter a median. */
export function summarise(runs) {
  const keys = [...new Set(runs.flatMap(({ values }) => Object.keys(values)))];
  return Object.fromEntries(
    keys.map((key) => {
      const value = median(runs.map(({ values }) => values[key] ?? Infinity));
      return [key, value === Infinity ? 'capped' : round(value)];
    }),
  );
}
