import { join } from 'node:path';
import { Hono } from 'hono';
import { getMimeType } from 'hono/utils/mime';
import { buildIndex, type BuiltIndex } from '../../src/indexer/build-index.ts';
import { folderPages } from '../../src/indexer/folder-pages.ts';

/** Serves what `agent-chat-index` would write for the help pages. It is built when it is first asked for. */
export function helpIndexRoute(): Hono {
  let building: Promise<BuiltIndex> | undefined;
  return new Hono().get('/:path{.+}', async (context) => {
    const { files } = await (building ??= indexHelp());
    const file = files.find(({ path }) => path.replaceAll('\\', '/') === context.req.param('path'));
    if (!file) return context.notFound();
    const type = getMimeType(file.path) ?? 'application/octet-stream';
    return context.body(new Uint8Array(file.content), 200, { 'content-type': type });
  });
}

async function indexHelp(): Promise<BuiltIndex> {
  const pages = await folderPages(join(import.meta.dirname, '../help'));
  return buildIndex(pages.map((page) => ({ ...page, url: `/demo/help${page.url}` })));
}
