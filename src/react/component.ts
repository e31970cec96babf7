import {
  createElement,
  forwardRef,
  Fragment,
  useImperativeHandle,
  useLayoutEffect,
  useMemo,
  useRef,
  useSyncExternalStore,
  type HTMLAttributes,
} from 'react';
import type { ElementHandlers, ElementProperties } from '../element-props.ts';
import { AgentChat as AgentChatElement } from '../index.ts';
import type { Renderers } from '../index.ts';
import { Cards, throughReact } from './cards.ts';
import { registerChat } from './registry.ts';

export interface AgentChatProps extends ElementProperties, ElementHandlers, HTMLAttributes<AgentChatElement> {}

/** `<agent-chat>`, with its properties and events as props. Children fill its slots. */
export const AgentChat = forwardRef<AgentChatElement, AgentChatProps>(function AgentChat(props, ref) {
  const hydrated = useSyncExternalStore(
    () => () => {},
    () => true,
    () => false,
  );
  // A tag in the server's HTML would resume a run before it had its `policy`, `hooks` and `headers`.
  const { className, style } = props;
  return hydrated
    ? createElement(Chat, { ...props, ref })
    : createElement('div', { className, style, 'data-agent-chat': '' });
});

const Chat = forwardRef<AgentChatElement, AgentChatProps>(function Chat({ className, renderers, ...rest }, ref) {
  const props = { ...rest, renderers: useRenderers(renderers) };
  const element = useRef<AgentChatElement>(null);
  const assigned = useRef<Record<string, unknown>>({});
  const defaults = useRef<Record<string, unknown>>({});
  const markup: Record<string, unknown> = { class: className };
  const properties: Record<string, unknown> = {};
  const listeners = new Map<string, EventListener>();
  for (const [name, value] of Object.entries(props)) {
    if (value == null) continue;
    if (name.startsWith('onAgent')) listeners.set(toEventType(name), value as EventListener);
    else if (AgentChatElement.elementProperties.has(name) && name !== 'lang') properties[name] = value;
    else markup[name] = value;
  }

  // This runs before the element's first update, so it starts with all of its options.
  useLayoutEffect(() => {
    const chat = element.current!;
    for (const name of Object.keys({ ...assigned.current, ...properties })) {
      if (!(name in defaults.current)) defaults.current[name] = Reflect.get(chat, name);
      // Only what React changed, so that a render does not undo the visitor's closing of the panel.
      if (assigned.current[name] !== properties[name])
        Reflect.set(chat, name, properties[name] ?? defaults.current[name]);
    }
    assigned.current = properties;
    for (const [type, listener] of listeners) chat.addEventListener(type, listener);
    return () => listeners.forEach((listener, type) => chat.removeEventListener(type, listener));
  });
  useLayoutEffect(() => registerChat(element.current!), [props.id]);
  useImperativeHandle(ref, () => element.current!, []);

  return createElement(
    Fragment,
    null,
    createElement('agent-chat', { ...markup, ref: element }),
    createElement(Cards, { chat: element }),
  );
});

/** The same functions for as long as the names are, so that a card keeps its state when the prop is written inline. */
function useRenderers(renderers: Renderers | undefined): Renderers | undefined {
  const latest = useRef(renderers);
  latest.current = renderers;
  const names = Object.keys(renderers ?? {});
  return useMemo(
    () =>
      renderers &&
      Object.fromEntries(names.map((name) => [name, throughReact((card) => latest.current?.[name]?.(card))])),
    [names.join()],
  );
}

/** `onAgentRunEnd` is `agent-run-end`. */
function toEventType(prop: string): string {
  return prop.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`).slice('on-'.length);
}
