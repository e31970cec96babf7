import { readdir, readFile, realpath, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { MAX_PAGE_BYTES, type SourcePage } from './source.ts';

/** The HTML files in a folder, at the addresses that a web server would give them. */
export async function folderPages(folder: string): Promise<SourcePage[]> {
  const found = await stat(folder).catch(() => undefined);
  if (!found?.isDirectory()) {
    throw new Error(`"${folder}" is not a folder. Give the folder of your built site, or the address of its sitemap.`);
  }
  const pages = await pagesIn(folder, '/', []);
  if (!pages.length)
    throw new Error(`There are no HTML files in "${folder}". Build the site first, and give the folder that it makes.`);
  return pages;
}

async function pagesIn(folder: string, path: string, ancestors: string[]): Promise<SourcePage[]> {
  const real = await realpath(folder);
  // A link may lead back to a folder that it is in.
  if (ancestors.includes(real)) return [];
  let pages: SourcePage[] = [];
  for (const name of (await readdir(folder)).sort()) {
    if (name.startsWith('.') || name === 'node_modules') continue;
    const [file, url] = [join(folder, name), path + encodeURIComponent(name)];
    const found = await stat(file).catch(() => undefined);
    if (found?.isDirectory()) pages = pages.concat(await pagesIn(file, `${url}/`, [...ancestors, real]));
    else if (/\.html?$/i.test(name)) pages.push({ url: name === 'index.html' ? path : url, load: () => load(file) });
  }
  return pages;
}

async function load(file: string): Promise<{ bytes: Uint8Array }> {
  if ((await stat(file)).size > MAX_PAGE_BYTES) throw new Error(`It is larger than ${MAX_PAGE_BYTES / 1e6} MB.`);
  return { bytes: await readFile(file) };
}
