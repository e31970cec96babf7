import { JSONParser } from '@streamparser/json';
import { breather } from '../../common/breather.ts';
import { messageOf } from '../../common/error-message.ts';
import type { Description } from './description.ts';

const MAX_BYTES = 50_000_000;
const SLICE_BYTES = 16_384;

/** Parses a description in JSON or YAML. A real one can be ten megabytes, so this is done a little at a time. */
export async function readDescription(response: Response): Promise<Description> {
  if (!response.ok) throw new Error(`the server answered with status ${response.status}`);
  const bytes = new Uint8Array(await response.arrayBuffer());
  if (bytes.length > MAX_BYTES) throw new Error(`it is larger than ${MAX_BYTES} bytes`);
  const start = new TextDecoder().decode(bytes.subarray(0, 1024)).trimStart()[0];
  if (start === '<') throw new Error('it is a web page');
  let parsed: unknown;
  try {
    parsed =
      start === '{'
        ? await parseJson(bytes)
        : await (await import('./parse-yaml.ts')).parseYaml(new TextDecoder().decode(bytes));
  } catch (error) {
    throw new Error(`it is neither JSON nor YAML (${messageOf(error)})`, { cause: error });
  }
  const description = Object(parsed) as Description;
  if (!/^3(\.|$)/.test(`${description.openapi}`)) throw new Error('it is not OpenAPI 3. Convert Swagger 2 first');
  return description;
}

async function parseJson(bytes: Uint8Array): Promise<unknown> {
  const parser = new JSONParser({ paths: ['$'] });
  const breathe = breather();
  let parsed: unknown;
  parser.onValue = ({ value }) => (parsed = value);
  for (let start = 0; start < bytes.length; start += SLICE_BYTES) {
    parser.write(bytes.subarray(start, start + SLICE_BYTES));
    await breathe();
  }
  if (!parser.isEnded) parser.end();
  return parsed;
}
