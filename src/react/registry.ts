import type { AgentChat } from '../index.ts';

/** A tool, a state, a context or a listener. It adds itself to an element, if it is meant for it, and returns what removes it. */
type Offer = (element: AgentChat) => (() => void) | undefined;

// Hooks and chats meet here, not in a context, so neither has to enclose the other or mount first.
// Only effects write to these, so a server keeps nothing between requests.
const offers = new Set<Offer>();
const chats = new Map<AgentChat, Map<Offer, ReturnType<Offer>>>();

export function registerChat(element: AgentChat): () => void {
  const removers = new Map([...offers].map((offer) => [offer, offer(element)]));
  chats.set(element, removers);
  return () => {
    chats.delete(element);
    for (const remove of removers.values()) remove?.();
  };
}

export function registerOffer(offer: Offer): () => void {
  for (const [element, removers] of chats) removers.set(offer, offer(element));
  offers.add(offer);
  return () => {
    offers.delete(offer);
    for (const removers of chats.values()) {
      removers.get(offer)?.();
      removers.delete(offer);
    }
  };
}

/** The mounted chat with this id or, without one, the first. */
export function findChat(id: string | undefined): AgentChat | undefined {
  return [...chats.keys()].find((element) => id === undefined || element.id === id);
}
