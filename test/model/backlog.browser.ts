import { expect } from 'chai';
import { readChunks } from '../../src/model/chunks.ts';

it('lets the page work while it reads a backlog, and loses nothing between slices', async () => {
  const words = Array.from({ length: 20_000 }, (_, index) => `😀${index} `);
  const events = words.map((content) => `data: ${JSON.stringify({ choices: [{ delta: { content } }] })}\r\n\r\n`);
  const bytes = new TextEncoder().encode(`${events.join('')}data: [DONE]\n\n`);
  const inOneRead = new ReadableStream({ start: (controller) => controller.enqueue(bytes) });
  const read = [];
  let readWhenPageWorked;
  setTimeout(() => (readWhenPageWorked = read.length));
  await readChunks(
    new Response(inOneRead),
    () => {},
    ({ choices }) => read.push(choices[0].delta.content),
  );
  expect(read).to.deep.equal(words);
  expect(readWhenPageWorked).to.be.within(1, words.length / 2);
});
