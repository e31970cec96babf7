import {
  defineComponent,
  h,
  onErrorCaptured,
  shallowReactive,
  Teleport,
  watchEffect,
  type PropType,
  type SlotsType,
} from 'vue';
import type { AgentChat, Card } from '../index.ts';

/** Draws a chat's cards with its slots, one named after each tool. They are ordinary children, with the app's context. */
export const AgentCards = defineComponent({
  props: { chat: Object as PropType<AgentChat | null> },
  slots: Object as SlotsType<Record<string, Card>>,
  setup(props, { slots }) {
    const shown = shallowReactive(new Map<HTMLElement, Card>());
    const draw = (card: Card): void => {
      const { container } = card;
      if (!shown.has(container)) card.signal.addEventListener('abort', () => shown.delete(container));
      shown.set(container, card);
    };
    watchEffect((onCleanup) => {
      const { chat } = props;
      if (!chat) return;
      const names = Object.keys(slots);
      chat.renderers = { ...chat.renderers, ...Object.fromEntries(names.map((name) => [name, draw])) };
      onCleanup(() => {
        chat.renderers = Object.fromEntries(Object.entries(chat.renderers ?? {}).filter(([, other]) => other !== draw));
      });
    });
    onErrorCaptured((error) => (console.error(error), false));
    // Each card is a component of its own, so that one which throws leaves the others alone.
    const Body = ({ card }: { card: Card }): unknown => slots[card.name]?.(card);
    return () =>
      [...shown].map(([container, card]) =>
        h(Teleport, { to: container, key: container.slot }, h(Body as never, { card })),
      );
  },
});
