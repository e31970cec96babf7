import type { DisplayOptions } from '../frame/display-options.ts';

/** `<agent-chat>`, as this folder sees it. */
export type Chat = HTMLElement & DisplayOptions;

export const findIn = (chat: Chat, selector: string): HTMLElement | null => chat.shadowRoot!.querySelector(selector);

/** Null until the chat has been opened. */
export const panelOf = (chat: Chat): HTMLElement | null => findIn(chat, '[part=panel]');

export const isInline = (chat: Chat): boolean => chat.layout === 'inline';

export const isBusy = (chat: Chat): boolean => !!findIn(chat, '[part=panel].busy');

export const isGuiding = (chat: Chat): boolean => !!findIn(chat, '[part=guide]');

export const isFrom = (chat: Chat, event: Event): boolean => event.composedPath().includes(chat);

/** `:focus-within` does not reach out of the top layer. */
export const hasFocus = (chat: Chat): boolean => !!chat.shadowRoot!.activeElement;
