import { measureDownloads, total } from './measure.ts';

for (const [moment, sizes] of Object.entries(await measureDownloads())) {
  console.log(`Until the ${moment}: ${total(sizes)} bytes, gzipped`);
  console.table(sizes);
}
