import { JSONParser } from '@streamparser/json';
import { breather } from '../../common/breather.ts';
import { messageOf } from '../../common/error-message.ts';
import type { Description } from './description.ts';

const MAX_BYTES = 50_000_000;
const SLICE_BYTES = 16_384;

/** Parses a description in JSON or YAML. A real one can be ten megabytes, so this is done a little at a time. */
export async function readDescription(response: Response): Promise<Description> {
  if (!response.ok) throw new Error(`the server answered with status ${response.status}`);
  const slices = await readSlices(response);
  const start = new TextDecoder().decode(slices[0]).trimStart()[0];
  if (start === '<') throw new Error('it is a web page');
  let parsed: unknown;
  try {
    parsed = start === '{' ? await parseJson(slices) : await (await import('./parse-yaml.ts')).parseYaml(slices);
  } catch (error) {
    throw new Error(`it is neither JSON nor YAML (${messageOf(error)})`, { cause: error });
  }
  const description = Object(parsed) as Description;
  if (!/^3(\.|$)/.test(`${description.openapi}`)) throw new Error('it is not OpenAPI 3. Convert Swagger 2 first');
  return description;
}

async function readSlices({ body }: Response): Promise<Uint8Array[]> {
  const slices: Uint8Array[] = [];
  const reader = body?.getReader();
  let size = 0;
  for (let bytes; (bytes = (await reader?.read())?.value);) {
    if ((size += bytes.length) > MAX_BYTES) {
      await reader!.cancel();
      throw new Error(`it is larger than ${MAX_BYTES} bytes`);
    }
    for (let start = 0; start < bytes.length; start += SLICE_BYTES)
      slices.push(bytes.subarray(start, start + SLICE_BYTES));
  }
  return slices;
}

async function parseJson(slices: Uint8Array[]): Promise<unknown> {
  const parser = new JSONParser({ paths: ['$'] });
  const breathe = breather();
  let parsed: unknown;
  parser.onValue = ({ value }) => (parsed = value);
  for (const slice of slices) {
    parser.write(slice);
    await breathe();
  }
  if (!parser.isEnded) parser.end();
  return parsed;
}
