import { setUpAssistant } from './shop/assistant.ts';
import { showShop } from './shop/layout.ts';
import { showWorkbench } from './workbench/workbench.ts';

const chat = document.querySelector('agent-chat')!;

showShop(document.getElementById('shop')!);
setUpAssistant(chat);

// The evaluation loads these pages in a frame, and takes over the assistant's settings.
if (frameElement) frameElement.dispatchEvent(new CustomEvent('agent-chat-attach', { detail: chat }));
else showWorkbench(chat);
