import { EMBEDDINGS, measureDownloads, total } from './measure.ts';

for (const embedding of Object.keys(EMBEDDINGS)) {
  const { launcher, reply } = await measureDownloads(embedding);
  console.log(`Gzipped bytes ${embedding}: ${total(launcher)} until the launcher, ${total(reply)} until a reply`);
  console.table(reply);
}
