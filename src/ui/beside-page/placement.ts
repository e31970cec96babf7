import { create } from '../base/create-element.ts';
import { overlap } from '../base/overlap.ts';
import { placementEnglish } from '../strings/en-placement.ts';
import { findIn, isInline, panelOf, type Chat } from './chat.ts';

/** Where the panel is: where the site put it, across from there, or folded to a sheet at one edge. */
const PLACES = ['home', 'across', 'bottom', 'top'] as const;
type Place = (typeof PLACES)[number];

const SHEETS: Place[] = ['bottom', 'top'];
const FULL_SCREEN = '(max-width: 480px), (max-height: 480px)';

/** Keeps the chat off what the agent points at, which the page tools mark with rings. */
export class Placement {
  #chat: Chat;
  #place: Place = 'home';
  #grip = create('button', { class: 'grip', type: 'button' });
  /** The rings that were there when the visitor unfolded the chat. Only a new one folds it again. */
  #overruled = new WeakSet<Element>();
  #wasLifted = false;
  #wasOpen: boolean;

  constructor(chat: Chat) {
    this.#chat = chat;
    this.#wasOpen = chat.open;
    this.#grip.onclick = () => {
      for (const ring of findRings()) this.#overruled.add(ring);
      this.#moveTo(SHEETS.includes(this.#place) ? 'home' : 'bottom');
    };
  }

  /** A full-screen panel would hide all that a run does to the page. */
  showPage(): void {
    if (this.#floats && matchMedia(FULL_SCREEN).matches && !SHEETS.includes(this.#place)) this.#moveTo('bottom');
  }

  update(): void {
    const chat = this.#chat;
    const lifted = isInline(chat) && this.#floats;
    // An inline chat comes over a dialog unasked, so it comes folded.
    if (lifted !== this.#wasLifted) this.#moveTo(lifted ? 'bottom' : 'home');
    else if (chat.open !== this.#wasOpen) this.#moveTo('home');
    [this.#wasLifted, this.#wasOpen] = [lifted, chat.open];
    const targets = findRings()
      .filter((ring) => !this.#overruled.has(ring))
      .map((ring) => ring.getBoundingClientRect());
    if (!targets.length || (isInline(chat) && !lifted)) return;
    this.showPage();
    this.#avoid(targets);
  }

  get #floats(): boolean {
    return isInline(this.#chat) ? !!panelOf(this.#chat)?.popover : this.#chat.open;
  }

  /** Stays put if it can. Otherwise takes the first place that covers the least. */
  #avoid(targets: DOMRect[]): void {
    const covered = (): number => {
      const boxes = [panelOf(this.#chat), findIn(this.#chat, '[part=launcher]')].flatMap(
        (part) => part?.getBoundingClientRect() ?? [],
      );
      return boxes.flatMap((box) => targets.map((target) => overlap(box, target))).reduce((sum, area) => sum + area, 0);
    };
    let best = { place: this.#place, area: covered() };
    if (!best.area) return;
    const transcript = findIn(this.#chat, '[part=transcript]');
    const scrolled = transcript?.scrollTop;
    for (const place of this.#floats && matchMedia(FULL_SCREEN).matches ? SHEETS : PLACES) {
      this.#moveTo(place);
      if (covered() < best.area) best = { place, area: covered() };
    }
    this.#moveTo(best.place);
    transcript?.scrollTo({ top: scrolled, behavior: 'instant' });
  }

  #moveTo(place: Place): void {
    const chat = this.#chat;
    const folded = SHEETS.includes(place);
    this.#place = place;
    findIn(chat, '.root')!.dataset.place = place;
    if (!folded && !(isInline(chat) && this.#floats)) return this.#grip.remove();
    const panel = findIn(chat, 'agent-chat-panel') as { env?: { strings: object } } | null;
    this.#grip.title = this.#grip.ariaLabel = { ...placementEnglish, ...panel?.env?.strings }.unfold;
    this.#grip.ariaExpanded = `${!folded}`;
    if (!this.#grip.parentNode) panelOf(chat)?.append(this.#grip);
  }
}

const findRings = (): Element[] => [...document.querySelectorAll('agent-chat-highlight')];
