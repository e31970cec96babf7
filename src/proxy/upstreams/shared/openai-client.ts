import OpenAI from 'openai';
import type { Settings } from '../../settings/proxy-options.ts';
import { sdkOptions } from './sdk-options.ts';

export function openaiClient(settings: Settings): OpenAI {
  // The SDK would send the environment's OpenAI account ids to any host.
  const account = settings.provider === 'openai' ? {} : { organization: null, project: null };
  return new OpenAI({ ...sdkOptions(settings), ...account, fetch: withErrorField(settings.fetch) });
}

/** The SDK keeps only a body's `error` field, which Mistral, vLLM and Gemini do not put at the top. */
function withErrorField(send: typeof fetch | undefined): typeof fetch {
  return async (...request) => {
    const response = await (send ?? fetch)(...request);
    if (response.status < 400) return response;
    const text = await response.text();
    return new Response(/^\s*[[{]/.test(text) ? `{"error":${text}}` : text, response);
  };
}
