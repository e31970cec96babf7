const CHECK_MS = 100;

/** Plays a visitor who clicks whatever a step of a guide points at, for as long as the chat's page lasts. */
export function followGuide(chat: Element): void {
  const page = chat.ownerDocument;
  const followed = new WeakSet<Element>();
  page.defaultView!.setInterval(() => {
    const ring = chat.shadowRoot!.querySelector('[part=guide]') && page.querySelector('agent-chat-highlight');
    if (!ring || followed.has(ring)) return;
    followed.add(ring);
    const { x, y, width, height } = ring.getBoundingClientRect();
    const control = page.elementsFromPoint(x + width / 2, y + height / 2).find((element) => element !== chat);
    control?.dispatchEvent(new MouseEvent('click', { bubbles: true, cancelable: true, composed: true }));
  }, CHECK_MS);
}
