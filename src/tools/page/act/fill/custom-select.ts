// Selects, comboboxes and tag inputs that a library draws. Typed text is only a search: what counts is a chosen option.
import { boxOf, originalOf } from '../../dom/field-box.ts';
import { fold } from '../../dom/page-text.ts';
import { contains, is, isOnPage } from '../../dom/rendered-tree.ts';
import { isTextField } from '../../dom/roles.ts';
import type { Watch } from '../../dom/settle.ts';
import { choicesBeside } from '../../read/choices.ts';
import { listOptions } from '../../read/control-state.ts';
import { quote } from '../../read/names.ts';
import { offerKey } from '../keyboard.ts';
import { click } from '../pointer/click.ts';
import { awaitArrival, needsConfirming, reach } from '../target.ts';
import { nearestLabel, noSuchOption } from './choose-option.ts';
import type { Kept } from './kept.ts';
import { isMarkedChosen, isOneOfSeveral, leadsAway, OptionList, type Option } from './option-list.ts';
import { Popup } from './popup.ts';
import { eraseTags, isTag, removeTag, takesTags } from './tags.ts';
import { isSameText, typeText } from './text-field.ts';

const MAX_OPTIONS_NAMED = 60;
const ONLY_TYPED = 'The text is typed, but no option was chosen.';

/** Why text that stays in a field with a list cannot be confirmed, with what to do about it. */
export const onlyTyped = ({ seen }: OptionList): string =>
  seen.size
    ? `${ONLY_TYPED} If the field needs one, it offered: ${listOptions([...seen], MAX_OPTIONS_NAMED)}.`
    : ONLY_TYPED;

/** What the field shows as its value, piece by piece. */
export const shownChoices = (field: Element): string[] =>
  [...choicesBeside(field), isTextField(field) ? field.value : ''].filter(Boolean);

export const splitList = (value: string): string[] =>
  value
    .split(',')
    .map((name) => name.trim())
    .filter(Boolean);

export const shows = (pieces: string[], label: string): boolean =>
  pieces.flatMap((piece) => [piece, ...splitList(piece)]).some((piece) => fold(piece) === fold(label));

export async function writeCustomSelect(field: Element, value: string, watch: Watch): Promise<Kept> {
  const list = new OptionList(await Popup.of(field, watch));
  const before = shownChoices(field);
  let chosen: Kept[];
  try {
    const names = await namesIn(value, list);
    chosen = await chooseAll(names, list);
    if (chosen.some((isKept) => String(isKept()).startsWith(ONLY_TYPED))) {
      const input = list.searchField!;
      // The commas were a part of the text after all.
      if (names.length > 1) typeText(input, value);
      return () => isSameText(input.value, value) && onlyTyped(list);
    }
    const unwanted = before
      .flatMap(splitList)
      .filter((label) => !shows(names, label) && !shows(names.flatMap(splitList), label));
    const removed: Kept[] = [];
    for (const label of unwanted) removed.push(await unchoose(label, list));
    if (list.searchField && !removed.every((isGone) => isGone())) {
      await eraseTags(field, list.searchField, watch);
      chosen = await chooseAll(names, list);
    }
    chosen.push(...removed);
    // A field may show only how many are chosen, and then its list alone tells which. Otherwise the list is not asked,
    // because its mark may only follow the pointer.
    const showsAll = [...list.picked].every((label) => shows(shownChoices(field), label));
    const unshown = [...(showsAll ? [] : list.ticked)].filter(
      (label) => !list.picked.has(label) && !shows([...names, ...before], label),
    );
    for (const label of unshown) chosen.push(await untick(label, list));
    if (!names.length) chosen.push(await clear(list));
    if (list.picked.size && !chosen.some((isKept) => isKept())) await list.popup.confirm();
  } catch (error) {
    await list.popup.close();
    throw error;
  }
  await list.popup.close();
  return () => chosen.map((isKept) => isKept()).find((kept) => kept !== true) ?? true;
}

/** Commas separate several options, unless they are part of one, as in "Paris, France". */
async function namesIn(value: string, list: OptionList): Promise<string[]> {
  const names = splitList(value);
  if (names.length < 2) return names;
  const { field } = list.popup;
  const labels = (await list.open()).map(({ label }) => fold(label));
  if (labels.includes(fold(value))) return [value];
  const saysMultiple = [boxOf(field), list.popup.element].some((part) =>
    part?.matches(':has([aria-multiselectable=true]),[aria-multiselectable=true]'),
  );
  if (saysMultiple || originalOf(field)?.multiple || takesTags(field) || labels.includes(fold(names[0]!))) return names;
  const isFirst = ({ label }: Option): boolean => fold(label) === fold(names[0]!);
  const found = list.searchField ? await list.search(names[0]!, isFirst) : [];
  if (offersToAdd(found, names[0]!)) return names;
  const isOne = found.some(({ label }) => fold(label).startsWith(fold(value)));
  return !isOne && (found.some(isFirst) || (await list.scrollTo(isFirst))) ? names : [value];
}

/** A list whose only entry quotes the typed text, as in 'Add "red"'. */
const offersToAdd = (options: Option[], text: string): boolean =>
  options.length === 1 && /\b(add|create)\b/i.test(options[0]!.label) && options[0]!.label.includes(`"${text}"`);

async function chooseAll(names: string[], list: OptionList): Promise<Kept[]> {
  const { field } = list.popup;
  const chosen: Kept[] = [];
  for (const name of names) {
    const isThere = shows(choicesBeside(field), name);
    chosen.push(isThere ? () => shows(shownChoices(field), name) : await chooseOne(name, list));
  }
  return chosen;
}

async function chooseOne(name: string, list: OptionList): Promise<Kept> {
  const { field } = list.popup;
  const named = (label: string) => (option: Option) => fold(option.label) === fold(label) && !leadsAway(option);
  const find = async (label: string): Promise<Option | undefined> =>
    (await list.open()).find(named(label)) ??
    (list.searchField ? (await list.search(name, named(label))).find(named(label)) : undefined) ??
    list.scrollTo(named(label));
  const exact = await find(name);
  if (exact) return pick(exact, list);
  const isOwnSearch = !!list.searchField && contains(boxOf(field), list.searchField);
  const typed = isOwnSearch && (await keepTyped(name, list));
  if (typed) return typed;
  const nearest = nearestLabel([...list.seen], name);
  const near = nearest !== undefined && (await find(nearest));
  if (near) return pick(near, list);
  await list.open();
  if (list.searchField?.value) await list.search('', () => true);
  await list.scrollTo(() => list.seen.size > MAX_OPTIONS_NAMED);
  throw noSuchOption(field, [...list.seen], name);
}

/** With no option of that name, the text may become a tag, or the field may take any text. Nothing if neither is so. */
async function keepTyped(name: string, list: OptionList): Promise<Kept | undefined> {
  const { popup } = list;
  const input = list.searchField!;
  const isAdded = (): boolean => splitList(name).every((tag) => shows(choicesBeside(popup.field), tag));
  // With options on show, Enter would choose the first of them.
  const options = await list.shown();
  const takesEnter = options.length ? offersToAdd(options, name) : takesTags(popup.field);
  for (const key of takesEnter ? ['Enter', ','] : [',']) {
    offerKey(key, input);
    await popup.watch.settled();
    if (isAdded()) return isAdded;
  }
  const hadSuggestions = (await list.shown()).length > 0;
  await popup.leave();
  if (isAdded()) return isAdded;
  if (!isSameText(input.value, name) || choicesBeside(popup.field).length || originalOf(popup.field)) return;
  if (hadSuggestions && !(await list.shown()).length) await list.search(name, () => true);
  return () => isSameText(input.value, name) && onlyTyped(list);
}

export async function pick({ element, label }: Option, list: OptionList): Promise<Kept> {
  const { field } = list.popup;
  const isChosen = (): boolean => isOnPage(element) && isMarkedChosen(element);
  const before = list.searchField ? choicesBeside(field) : shownChoices(field);
  // Where several can be chosen, a second click takes the choice back.
  const isMultiple = isOneOfSeveral(element);
  const wasMarked = isChosen();
  const isAlready = wasMarked && !list.hasSearched && shows(shownChoices(field), label);
  list.picked.add(label);
  if (!isAlready) await choose({ element, label }, list);
  // Only the click tells a mark that follows the pointer from one that means chosen.
  const wasTakenBack =
    isMultiple && wasMarked && isOnPage(element) && !isChosen() && !shows(choicesBeside(field), label);
  if (wasTakenBack) await choose({ element, label }, list);
  // The words in a search field prove nothing unless the list answered the click.
  const wasTaken =
    !list.hasSearched || (isChosen() && !wasMarked) || !(await list.shown()).some((option) => option.label === label);
  const isCounted = isMultiple && isChosen();
  return () => {
    const pieces = wasTaken ? shownChoices(field) : choicesBeside(field);
    // A field may show more of an option than its list does, or less, or only how many are chosen.
    const fresh = pieces.filter((piece) => !before.includes(piece)).map(fold);
    const isAlike = (piece: string): boolean => piece.includes(fold(label)) || fold(label).includes(piece);
    if (shows(pieces, label) || fresh.some(isAlike) || isCounted) return true;
    return fresh.length > 0 && 'The option was clicked, but the field shows something else.';
  };
}

async function choose({ element, label }: Option, list: OptionList): Promise<void> {
  const { field, watch } = list.popup;
  await awaitArrival(element, watch.signal);
  // A list may be drawn anew while it opens.
  const option = isOnPage(element)
    ? element
    : ((await list.open()).find((other) => other.label === label)?.element ?? element);
  if (needsConfirming(option) && !needsConfirming(field))
    throw new Error(`${quote(option)} needs the visitor's approval. Choose it with page_click.`);
  if (option !== element) await awaitArrival(option, watch.signal);
  await click(option, reach(option));
  await watch.settled();
}

/** What is left of an earlier value in a field that holds several. Other words in its box, such as a unit, may stay. */
async function unchoose(label: string, list: OptionList): Promise<Kept> {
  const { field, watch } = list.popup;
  const isIt = (option: Option): boolean => fold(option.label) === fold(label);
  // A field may run its choices together, so the list's own mark counts too.
  const listed = (await list.shown()).find(isIt)?.element;
  const isGone = (): boolean =>
    !shows(shownChoices(field), label) &&
    !(listed?.isConnected && listed.matches('[aria-multiselectable=true] [aria-selected=true]'));
  if (isGone() || (await removeTag(field, label, watch))) return isGone;
  await list.open();
  const option = await list.scrollTo(isIt);
  if (!option) return () => isGone() || !isTag(field, label);
  await choose(option, list);
  return isGone;
}

async function untick(label: string, list: OptionList): Promise<Kept> {
  const find = async (): Promise<Option | undefined> => {
    await list.open();
    if (list.searchField?.value) await list.search('', (option) => option.label === label);
    return list.scrollTo((option) => option.label === label);
  };
  const option = await find();
  if (option && list.ticked.has(label)) await choose(option, list).then(find);
  return () => !list.ticked.has(label);
}

async function clear(list: OptionList): Promise<Kept> {
  const { field, watch } = list.popup;
  if (is(field, 'input') && !field.readOnly) typeText(field, '');
  offerKey('Backspace', field);
  await watch.settled();
  return () => !shownChoices(field).length;
}
