import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { brotliCompress, gzip } from 'node:zlib';
import type { Handler } from 'hono';
import { accepts } from 'hono/accepts';
import { getMimeType } from 'hono/utils/mime';

/** The only file whose name stays the same when its content changes. */
const ENTRY = 'agent-chat.js';
const ENCODERS = {
  br: promisify(brotliCompress),
  gzip: promisify(gzip),
  identity: async (bytes: Buffer): Promise<Buffer> => bytes,
};

type Encoding = keyof typeof ENCODERS;

/** Serves the files directly in `directory` by the route's `file` parameter, compressing each once, on first use. */
export async function serveWidget(directory: string): Promise<Handler> {
  const entries = existsSync(directory) ? await readdir(directory, { withFileTypes: true }) : [];
  const files = new Map<string, { bytes: Buffer; etag: string; encoded: Partial<Record<Encoding, Promise<Buffer>>> }>();
  for (const { name } of entries.filter((entry) => entry.isFile())) {
    const bytes = await readFile(join(directory, name));
    files.set(name, { bytes, etag: `W/"${createHash('sha256').update(bytes).digest('base64url')}"`, encoded: {} });
  }

  return async (context) => {
    const name = context.req.param('file') ?? '';
    const file = files.get(name);
    if (!file) return context.notFound();
    const headers = new Headers({
      // Module scripts from another origin need it.
      'access-control-allow-origin': '*',
      'cache-control': name === ENTRY ? 'public, no-cache' : 'public, max-age=31536000, immutable',
      'content-type': getMimeType(name) ?? 'application/octet-stream',
      etag: file.etag,
      vary: 'accept-encoding',
      'x-content-type-options': 'nosniff',
    });
    if (context.req.header('if-none-match')?.includes(file.etag)) return new Response(null, { status: 304, headers });

    const encoding = accepts(context, {
      header: 'Accept-Encoding',
      supports: ['br', 'gzip'],
      default: 'identity',
      // Browsers list gzip first, though they would rather have the smaller file.
      match: (offered, { supports, default: plain }) =>
        supports.find((name) => offered.some(({ type, q }) => type === name && q > 0)) ?? plain,
    }) as Encoding;
    if (encoding !== 'identity') headers.set('content-encoding', encoding);
    return new Response(new Uint8Array(await (file.encoded[encoding] ??= ENCODERS[encoding](file.bytes))), { headers });
  };
}
