/**
 * Runs in the page. Seeded threads whose words follow Zipf's law over a vocabulary of 50,000: questions of about 15 words
 * and answers of about 90. Each word of the vocabulary is `corpus.word(rank)`.
 */
export function createCorpus(script) {
  let seed = 1;
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const letter = {
    latin: () => 'eeettaaooiinnsshrrdlcumwfgypbvkéj'[Math.floor(random() * 33)],
    chinese: () => String.fromCharCode(0x4e00 + Math.floor(3000 ** random())),
  }[script];
  const lengthOf = (rank) =>
    script === 'latin' ? 2 + Math.log10(rank + 1) * (0.5 + random() * 1.5) : 1 + random() * 2;
  const words = Array.from({ length: 50_000 }, (_, rank) => Array.from({ length: lengthOf(rank) }, letter).join(''));
  const space = () => (script === 'latin' ? ' ' : random() < 0.15 ? '，' : '');
  const text = (average) =>
    Array.from(
      { length: average * (0.5 + random()) },
      () => words[Math.floor(words.length ** random()) - 1] + space(),
    ).join('');
  const message = (_, index) =>
    index % 2 ? { role: 'assistant', content: text(90) } : { role: 'user', content: text(15) };
  return {
    word: (rank) => words[rank],
    threads: (count, length) =>
      Array.from({ length: count }, () => ({ title: text(5), messages: Array.from({ length }, message) })),
  };
}
