import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { messageOf } from '../../common/error-message.ts';
import type { ProxyOptions } from '../settings/proxy-options.ts';

/** The `authorize` that a module exports, by that name or as its default. */
export async function loadAuthorize(path: string): Promise<ProxyOptions['authorize']> {
  const exported = await import(pathToFileURL(resolve(path)).href).catch((cause: unknown) => {
    throw new Error(`${path} could not be loaded: ${messageOf(cause)}`, { cause });
  });
  // Node gives the exports of a CommonJS module as its default.
  const authorize: unknown = exported.authorize ?? exported.default?.authorize ?? exported.default;
  if (typeof authorize !== 'function') throw new Error(`${path} must export a function named authorize.`);
  return authorize as ProxyOptions['authorize'];
}
