/** What the demo's server tells its pages about the model. */
export interface ModelInfo {
  state: 'starting' | 'ready' | 'failed';
  /** Whether it is the small model on this machine's CPU, not a configured provider. */
  local: boolean;
  /** The model's name once it is ready; until then, what is happening or what went wrong. */
  text: string;
  /** From 0 to 1, during a download or a conversion. */
  progress?: number;
}

export const MODEL_INFO_PATH = '/api/model';

export const OTHER_MODELS =
  'To use another model, copy .env.example to .env, fill in an API key or the address of Ollama, and start again.';
