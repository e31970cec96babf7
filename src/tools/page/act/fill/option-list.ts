// The options of a custom select, which may be searchable, virtual or slow to load.
import { boxOf } from '../../dom/field-box.ts';
import { fold } from '../../dom/page-text.ts';
import { closest, findAncestor, is, isRendered, contains } from '../../dom/rendered-tree.ts';
import { isChecked, isTextField } from '../../dom/roles.ts';
import { poll } from '../../dom/settle.ts';
import { nameIn } from '../../read/lines.ts';
import { contentOf, ICON, textOf } from '../../read/names.ts';
import { offerKey } from '../keyboard.ts';
import type { Popup } from './popup.ts';
import { typeText } from './text-field.ts';

export interface Option {
  element: Element;
  label: string;
}

const OPEN_MS = 400;
const LOAD_MS = 3000;
/** How long results that do not hold the answer are given to be replaced by later ones. */
const RESULTS_MS = 700;
const MAX_SCREENS = 150;
const REDRAW_MS = 200;
const MIN_PACE = 0.1;
const OPTION = '[role=option],[role^=menuitem],[role=treeitem]';
/** The name of an icon, such as a tick, is no part of an option's label. */
const NOT_WORDS = `[aria-hidden=true],${ICON}`;
const TICK_BOX = 'input[type=checkbox],[role=checkbox]';

export class OptionList {
  readonly popup: Popup;
  /** Every label that has been on offer. */
  readonly seen = new Set<string>();
  /** In a list that takes several choices, the labels that were ticked when they were last seen. */
  readonly ticked = new Set<string>();
  /** The labels that this fill has chosen. */
  readonly picked = new Set<string>();

  hasSearched = false;

  constructor(popup: Popup) {
    this.popup = popup;
  }

  /** The field that filters the list: the select itself, or one in its box or its popup. */
  get searchField(): HTMLInputElement | undefined {
    const { field, element } = this.popup;
    const inputs = [field, ...boxOf(field).querySelectorAll('input'), ...(element?.querySelectorAll('input') ?? [])];
    return inputs.find(
      (input): input is HTMLInputElement =>
        isTextField(input) &&
        !input.readOnly &&
        input.inputMode !== 'none' &&
        isRendered(input) &&
        input.ariaHidden !== 'true',
    );
  }

  /** The options that are drawn now. A list with no roles offers whatever can be clicked in it. */
  async shown(): Promise<Option[]> {
    const controls = (await this.popup.lines()).filter(
      ({ state }) => state !== undefined && !/\bdisabled\b/.test(state),
    );
    const marked = controls.filter(({ element }) => element.matches(OPTION));
    const options = (marked.length ? marked : controls.filter(({ text }) => /^(button|link|checkbox) /.test(text)))
      .map((line) => ({
        element: line.element,
        label: textOf(line.element, NOT_WORDS) || contentOf(line.element) || nameIn(line),
      }))
      .filter(({ label }) => label);
    for (const { element, label } of options) {
      this.seen.add(label);
      if (isOneOfSeveral(element) && isMarkedChosen(element)) this.ticked.add(label);
      else this.ticked.delete(label);
    }
    return options;
  }

  /** A list that can be searched may have nothing to offer until then, so it is not waited for. */
  async open(): Promise<Option[]> {
    const { popup } = this;
    if (!(await popup.open(OPEN_MS))) {
      offerKey('ArrowDown', popup.field);
      await popup.watch.settled();
    }
    return poll(
      this.searchField ? 0 : LOAD_MS,
      popup.watch.signal,
      () => this.shown(),
      (options) => options.length > 0,
    );
  }

  /** Types the words, and waits for an option that passes the test or for the results to come to rest. */
  async search(words: string, isWanted: (option: Option) => boolean): Promise<Option[]> {
    const labelsOf = (options: Option[]): string => options.map(({ label }) => label).join();
    const old = labelsOf(await this.shown());
    // A search field in the popup goes when that closes.
    if (!this.searchField) return this.open();
    typeText(this.searchField, words);
    this.hasSearched = true;
    await this.popup.watch.settled();
    let [latest, since] = [old, performance.now()];
    const isAnswer = (options: Option[]): boolean => {
      if (labelsOf(options) !== latest) [latest, since] = [labelsOf(options), performance.now()];
      const isRelevant = !words || options.some(({ label }) => fold(label).includes(fold(words)));
      return options.some(isWanted) || (isRelevant && options.length > 0 && performance.now() - since > RESULTS_MS);
    };
    await poll(LOAD_MS, this.popup.watch.signal, () => this.shown(), isAnswer);
    await this.popup.watch.settled();
    return this.shown();
  }

  /** Goes through a list that draws only the options in view, or loads more at its end. */
  async scrollTo(isWanted: (option: Option) => boolean): Promise<Option | undefined> {
    let options = await this.shown();
    const scroller = this.#scrollerOf(options[0]?.element);
    if (!scroller || options.some(isWanted)) return options.find(isWanted);
    const { watch } = this.popup;
    const viewAt = async (top: number): Promise<Option[]> => {
      scroller.scrollTo({ top, behavior: 'instant' });
      scroller.dispatchEvent(new Event('scroll'));
      await watch.settled();
      // A virtual list may draw a moment after it is scrolled.
      const hasRedrawn = (now: Option[]): boolean => !top || now.at(-1)?.label !== options.at(-1)?.label;
      return poll(REDRAW_MS, watch.signal, () => this.shown(), hasRedrawn);
    };
    options = await viewAt(0);
    let pace = 1;
    for (let screen = 0; screen < MAX_SCREENS && options.length && !options.some(isWanted); screen++) {
      const [from, height, last] = [scroller.scrollTop, scroller.scrollHeight, options.at(-1)!];
      // What is drawn beyond the edge has been read, and need not be scrolled through.
      const drawn = last.element.getBoundingClientRect().top - scroller.getBoundingClientRect().top;
      const next = await viewAt(from + pace * Math.max(drawn, scroller.clientHeight / 2));
      // A list that misjudges the height of its rows jumps over some.
      if (pace > MIN_PACE && !next.some(({ label }) => options.some((option) => option.label === label))) {
        pace /= 3;
        options = await viewAt(from);
      } else if (scroller.scrollTop > from) options = next;
      else if (await poll(RESULTS_MS, watch.signal, () => scroller.scrollHeight > height)) options = await this.shown();
      else return next.find(isWanted);
    }
    return options.find(isWanted);
  }

  #scrollerOf(option?: Element): Element | undefined {
    const scrolls = (element: Element): boolean =>
      element.scrollHeight > element.clientHeight + 16 && getComputedStyle(element).overflowY !== 'visible';
    const scroller = option && findAncestor(option, (element) => element !== option && scrolls(element));
    return scroller && contains(this.popup.element!, scroller) ? scroller : undefined;
  }
}

/** Whether other options can be chosen along with this one. */
export const isOneOfSeveral = (option: Element): boolean =>
  !!closest(option, '[aria-multiselectable=true],[role=option][aria-checked]') || !!option.querySelector(TICK_BOX);

export function isMarkedChosen(option: Element): boolean {
  const box = option.querySelector(TICK_BOX);
  if (box) return !!isChecked(box) || option.ariaChecked === 'true';
  // Where options are ticked, `aria-selected` may only follow the pointer.
  return option.ariaChecked
    ? option.ariaChecked === 'true'
    : !!closest(option, '[aria-selected=true],[aria-checked=true]');
}

/** Choosing such a suggestion would leave the page, which filling a field must not do. */
export const leadsAway = ({ element }: Option): boolean => {
  const link = closest(element, 'a[href]') ?? element.querySelector('a[href]');
  return is(link, 'a') && !/^(#|javascript:)/.test(link.getAttribute('href')!);
};
