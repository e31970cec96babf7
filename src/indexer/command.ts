import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { buildIndex, type BuiltIndex } from './build-index.ts';
import { folderPages } from './folder-pages.ts';
import { sitemapPages } from './sitemap-pages.ts';
import { checkOutput, writeBundle } from './write-bundle.ts';

const HELP = `Builds the search index with which <agent-chat> answers from your whole site.

  agent-chat-index <folder>     The folder of your built site. Writes <folder>/pagefind.
  agent-chat-index <address>    Your sitemap, such as https://example.com/sitemap.xml. Writes ./pagefind.

  --out <folder>                Write the index there instead. An earlier index in it is replaced.
  --verbose                     Name every page that was skipped, and not only the first few.
  --help`;

const EXAMPLES_OF_EACH_REASON = 10;

export async function runIndexCommand(args: string[]): Promise<void> {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: { out: { type: 'string' }, verbose: { type: 'boolean' }, help: { type: 'boolean', short: 'h' } },
  });
  if (values.help) return console.log(HELP);
  const site = positionals[0]?.trim();
  if (!site || positionals.length > 1)
    throw new Error(`Give one folder or one address, in quotes if it has spaces.\n\n${HELP}`);

  const isSitemap = /^https?:\/\//i.test(site);
  const out = values.out || join(isSitemap ? '.' : site, 'pagefind');
  const sources = await (isSitemap ? sitemapPages(site) : folderPages(site));
  await checkOutput(out);
  const built = await buildIndex(sources, progressReporter(sources.length));
  reportOmissions(built, values.verbose ? Infinity : EXAMPLES_OF_EACH_REASON);
  if (!built.indexed) throw new Error('Every page was skipped, so no index was written.');
  await writeBundle(built.files, out);
  console.log(`Indexed ${built.indexed} of ${count(sources.length, 'page')} in ${out}`);
  console.log('Publish that folder with your site, as /pagefind/, and put allow="site.read" on the tag.');
}

/** A line for each tenth, which reads as well in a build's log as in a terminal. A small site needs only the last. */
function progressReporter(total: number): (done: number) => void {
  const step = Math.max(20, total / 10);
  let reported = 0;
  console.log(`Found ${count(total, 'page')}`);
  return (done) => {
    if (done < total && done - reported < step) return;
    reported = done;
    console.log(`Read ${done} of ${total}`);
  };
}

function reportOmissions({ skipped, privateParts }: BuiltIndex, examples: number): void {
  for (const [reason, urls] of skipped) {
    console.log(`Skipped ${count(urls.length, 'page')}: ${reason}`);
    for (const url of urls.slice(0, examples)) console.log(`  ${url}`);
    if (urls.length > examples) console.log(`  and ${urls.length - examples} more, which --verbose names`);
  }
  if (privateParts) console.log(`Left out ${count(privateParts, 'part')} marked data-agent-private`);
}

const count = (number: number, noun: string): string => `${number} ${noun}${number === 1 ? '' : 's'}`;
