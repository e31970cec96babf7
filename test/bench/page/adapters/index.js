// To add a product, write an in-page module whose `create(options)` returns:
//   snapshot()        the text the model would receive (may be async)
//   listed()          the elements that the last snapshot gave a ref
//   click(element), fill(element, text)    optional, used by actions.js
import { bundle } from '../lib/bundle.js';
import { playwrightScript } from './playwright.js';

const inPage = (file, options) => () => bundle(new URL(file, import.meta.url), options);

export const adapters = [
  { id: 'page-agent', script: inPage('page-agent.js') }, // its default is the whole page
  { id: 'page-agent-viewport', script: inPage('page-agent.js', { viewportExpansion: 0 }) },
  { id: 'playwright', script: playwrightScript },
  { id: 'agent-chat', script: inPage('agent-chat.js', { scope: 'page' }) },
  { id: 'agent-chat-viewport', script: inPage('agent-chat.js', { scope: 'viewport' }) },
];
