import { Component, createElement, isValidElement, useSyncExternalStore, type ReactNode } from 'react';
import { createPortal } from 'react-dom';
import type { Card } from '../index.ts';

type Draw = (card: Card) => unknown;

/** A card on screen that React draws. `draw` is called at each render, so that it has the latest closure. */
interface Portal {
  card: Card;
  container: HTMLElement;
  draw: Draw;
}

let portals: readonly Portal[] = [];
const listeners = new Set<() => void>();

function publish(next: readonly Portal[]): void {
  portals = next;
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** Text counts, so that it too is drawn again when what it closes over changes. */
function isReactNode(body: unknown): boolean {
  return isValidElement(body) || (!!body && /string|number/.test(typeof body));
}

/** Makes a function that may return React nodes into one that the panel can call. DOM and Lit templates pass through. */
export function throughReact(draw: Draw): Draw {
  return (card) => {
    const body = draw(card);
    const isShown = portals.some((portal) => portal.card.signal === card.signal);
    if (!isShown && ![body].flat().some(isReactNode)) return body;
    const others = (): Portal[] => portals.filter((portal) => portal.card.signal !== card.signal);
    if (!isShown) card.signal.addEventListener('abort', () => publish(others()));
    publish([...others(), { card, container: card.container, draw }]);
  };
}

/** Call after a render that may have changed what the cards of a tool close over. */
export function redrawCards(toolName: string): void {
  if (portals.some(({ card }) => card.name === toolName)) publish([...portals]);
}

/** Renders one chat's cards into their places. They are under this in React's tree, and so have the app's context. */
export function Cards({ chat }: { chat: { current: Element | null } }): ReactNode {
  return useSyncExternalStore(subscribe, () => portals)
    .filter(({ container }) => container.parentNode === chat.current)
    .map(({ card, container, draw }) =>
      createPortal(createElement(Boundary, { card }, createElement(Body, { card, draw })), container, container.slot),
    );
}

function Body({ card, draw }: Pick<Portal, 'card' | 'draw'>): ReactNode {
  return draw(card) as ReactNode;
}

/** A card that throws is left empty until its call changes. */
class Boundary extends Component<{ card: Card; children?: ReactNode }, { card?: Card; hasFailed?: boolean }> {
  override state: { card?: Card; hasFailed?: boolean } = {};

  static getDerivedStateFromError(): { hasFailed: boolean } {
    return { hasFailed: true };
  }

  static getDerivedStateFromProps({ card }: { card: Card }, state: { card?: Card }): object | null {
    return card === state.card ? null : { card, hasFailed: false };
  }

  override render(): ReactNode {
    return this.state.hasFailed ? null : this.props.children;
  }
}
