import OpenAI from 'openai';
import { isObject } from '../../../common/is-object.ts';
import type { Settings } from '../../settings/proxy-options.ts';
import { sdkOptions } from './sdk-options.ts';

class Client extends OpenAI {
  /** The SDK keeps only a body's `error` field, which Mistral, vLLM and Gemini do not put at the top. */
  protected override makeStatusError(
    status: number,
    body: object,
    message: string | undefined,
    headers: Headers,
  ): InstanceType<typeof OpenAI.APIError> {
    return super.makeStatusError(status, isObject(body) && body.error ? body : { error: body }, message, headers);
  }
}

export function openaiClient(settings: Settings): OpenAI {
  // The SDK would send the environment's OpenAI account ids to any host.
  const account = settings.provider === 'openai' ? {} : { organization: null, project: null };
  return new Client({ ...sdkOptions(settings), ...account });
}
