import { createHash } from 'node:crypto';

export function must(condition, complaint, status = 400) {
  if (!condition) throw Object.assign(new Error(complaint), { status });
}

export function onlyFields(object, allowed) {
  for (const field of Object.keys(object)) must(allowed.split(' ').includes(field), `Unknown field: ${field}`);
}

export const NAME = /^[\w-]{1,64}$/;

export const sign = (...parts) => createHash('sha256').update(JSON.stringify(parts)).digest('base64');

export const namedEvents = (events) =>
  events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join('');
