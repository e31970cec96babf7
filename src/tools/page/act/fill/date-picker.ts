// Date and time fields that a library draws.
import { boxOf } from '../../dom/field-box.ts';
import { hitTest } from '../../dom/hit-test.ts';
import { nextTask } from '../../dom/next-task.ts';
import { closest, focusedElement } from '../../dom/rendered-tree.ts';
import { isTextField } from '../../dom/roles.ts';
import { poll, type Watch } from '../../dom/settle.ts';
import { nameIn } from '../../read/lines.ts';
import { nameOf, quote, textOf } from '../../read/names.ts';
import { offerKey, parseKey, press } from '../keyboard.ts';
import { click, focus } from '../pointer/click.ts';
import { centreOf, reach } from '../target.ts';
import { pickDay, readCalendar } from './calendar.ts';
import {
  countMonths,
  formatMoment,
  isAmbiguous,
  parseMoment,
  patternOf,
  showsMoment,
  twoDigits,
  type Moment,
} from './dates.ts';
import type { Kept } from './kept.ts';
import { Popup } from './popup.ts';
import { typeText } from './text-field.ts';

const OPEN_MS = 250;
const CLOSE_MS = 1500;
const MARKED_INVALID = 'The page marks it as invalid, and may want another format.';
const ORDER_UNKNOWN = 'The page does not show which number is the day and which is the month.';

const pickers = new WeakSet<Element>();

/** Whether a text field turned out to have a picker. */
export const wasPicked = (field: Element): boolean => pickers.has(field);

/** Typing is quicker, but a calendar cannot be misread. So what is typed counts only if the calendar follows it. */
export async function writeMoment(field: Element, value: string, watch: Watch): Promise<Kept> {
  const moment = parseMoment(value)!;
  const pattern = patternOf(field);
  const textNow = (): string => (isTextField(field) ? field.value : textOf(field));
  const isShown = (): boolean => showsMoment(textNow(), moment, pattern);
  const before = textNow();
  const popup = await Popup.of(field, watch);
  const writable = (): HTMLInputElement | HTMLTextAreaElement | undefined =>
    isTextField(field) && !field.readOnly ? field : undefined;
  const isPlain = writable() && boxOf(field) === field;
  const isOpen = await popup.open(isPlain ? OPEN_MS : 6 * OPEN_MS);
  // Until it has arrived, a picker that is opening looks like one that is closing.
  if (isOpen)
    await poll(CLOSE_MS, watch.signal, async () => (await popup.lines()).some(({ element }) => !isClosing(element)));
  // Some fields are read-only until their picker is open.
  const input = writable();
  if (!input && !isOpen) throw new Error(`${quote(field)} is read-only.`);
  if (isOpen) pickers.add(field);
  const { date } = moment;
  const openedAt = date && isOpen ? (await readCalendar(popup))?.month : undefined;
  // A calendar settles the order of day and month, if it led to the text or opened at the right month.
  const isSettled = (): boolean =>
    !!openedAt && (textNow() !== before || openedAt === countMonths(date!.year, date!.month));
  const isKept: Kept = () => {
    if (!isShown()) return false;
    if (field.ariaInvalid === 'true') return MARKED_INVALID;
    return isSettled() || !isAmbiguous(textNow(), moment, pattern) || ORDER_UNKNOWN;
  };
  let isTyped: boolean;
  try {
    // A field with neither a picker nor a pattern gets the text as it was given.
    const text = isOpen || pattern ? formatMoment(moment, pattern) : value;
    isTyped = !!input && (await typeMoment(input, text, moment, popup));
    if (!isTyped && moment.date) await pickDay(popup, moment.date);
    if (!isTyped && moment.time) await setClock(popup, moment.time);
    if (!isTyped && !isShown()) await popup.confirm();
  } catch (error) {
    await popup.close();
    throw error;
  }
  // The start of a range hands the focus on to its end, and is dropped if the picker is closed in between.
  const next = focusedElement();
  const goesOn = next && next !== field && isTextField(next) && !next.value && !popup.element?.contains(next);
  if (goesOn) return isKept;
  await popup.close();
  const hasClosed = async (): Promise<boolean> => {
    const lines = await popup.lines();
    // The field may know of a picker that was not found.
    return lines.every(({ element }) => isClosing(element)) && (isOpen || field.ariaExpanded !== 'true');
  };
  // A picker with a clock may stay open after it has taken the value.
  const isPending = isTyped && !moment.time && !(await poll(CLOSE_MS, watch.signal, hasClosed));
  return isPending
    ? () => isShown() && 'The text is typed, but its picker has stayed open and may not have taken it.'
    : isKept;
}

/** Returns false if the day has yet to be clicked. Text that the calendar does not understand is taken out again. */
async function typeMoment(
  input: HTMLInputElement | HTMLTextAreaElement,
  text: string,
  { date, time }: Moment,
  popup: Popup,
): Promise<boolean> {
  const shown = date && (await readCalendar(popup))?.month;
  const goal = date && countMonths(date.year, date.month);
  if (shown && shown === goal && !time) return false;
  const old = input.value;
  typeText(input, text);
  const isFollowed = async (): Promise<boolean> => (await readCalendar(popup, goal))?.month === goal;
  if (shown && !(await poll(OPEN_MS, popup.watch.signal, isFollowed))) {
    typeText(input, old);
    return false;
  }
  await nextTask();
  // A slow picker may have opened only now.
  await popup.lines();
  if (popup.element) offerKey('Enter', input);
  await popup.watch.settled();
  // A calendar that has turned to the month, but neither closed nor marked the day, still waits for a click.
  return poll(CLOSE_MS, popup.watch.signal, async () => {
    const day = date && !time && (await readCalendar(popup, goal))?.days[date.day - 1];
    return !day || isClosing(day) || !!day.closest('[aria-selected=true],[data-selected]');
  });
}

/** A picker that is fading out no longer takes the pointer. */
const isClosing = (part: Element): boolean => !hitTest(part).point;

/** The hour and minute fields of a picker, and its AM and PM switch. */
async function setClock(popup: Popup, { hour, minute }: NonNullable<Moment['time']>): Promise<void> {
  const lines = await popup.lines();
  const half = lines.find(
    (line) => line.state !== undefined && /^[AP]M\b/i.test(line.element.textContent ?? ''),
  )?.element;
  for (const [name, number] of [
    [/hour/i, half ? hour % 12 || 12 : hour],
    [/minute/i, minute],
  ] as const) {
    const input = lines.find((line) => isTextField(line.element) && name.test(nameIn(line)))
      ?.element as HTMLInputElement;
    if (!input)
      throw new Error(
        `The time of ${quote(popup.field)} cannot be typed. Open it with page_click, and click the time.`,
      );
    typeText(input, twoDigits(number));
    input.blur();
    await popup.watch.settled();
  }
  if (half && /^P/i.test(half.textContent!) !== hour >= 12) await click(half, reach(half));
}

/** The parts of a field that has one for the day, one for the month and so on. */
export function segmentsAround(field: Element): Element[] {
  const group = field.role === 'spinbutton' ? closest(field, '[role=group]') : undefined;
  return [...(group?.querySelectorAll('[role=spinbutton]') ?? [])];
}

export async function writeSegments(field: Element, { date, time }: Moment): Promise<Kept> {
  const segments = segmentsAround(field);
  const isHalf = (segment: Element): boolean => /meridiem|am\/pm/i.test(nameOf(segment));
  const hour = time && (segments.some(isHalf) ? time.hour % 12 || 12 : time.hour);
  const parts = Object.entries({ ...date, ...time, hour }).filter(([, number]) => number !== undefined);
  const wanted = parts.map(([unit, number]) => {
    const segment = segments.find(
      (it) => it.ariaLabel?.toLowerCase().startsWith(unit) ?? nameOf(it).toLowerCase().includes(unit),
    );
    if (!segment) throw new Error(`${quote(field)} is one part of a date or time. Fill each part with its own number.`);
    return { segment, text: twoDigits(number!) };
  });
  const half = time && segments.find(isHalf);
  if (half) wanted.push({ segment: half, text: time.hour < 12 ? 'A' : 'P' });
  const kept: Kept[] = [];
  for (const { segment, text } of wanted) kept.push(await writeSegment(segment, text));
  (focusedElement() as HTMLElement | null)?.blur();
  return () => kept.every((isKept) => isKept());
}

export async function writeSegment(segment: Element, text: string): Promise<Kept> {
  await click(segment, { ...centreOf(segment), element: segment });
  focus(segment);
  await nextTask();
  for (const character of /^[ap]m$/i.test(text) ? text[0]! : text) {
    press(parseKey(character), segment);
    await nextTask();
  }
  return () =>
    /^\d+$/.test(text)
      ? [textOf(segment), segment.ariaValueNow].some((shown) => shown && Number(shown) === Number(text))
      : textOf(segment).toLowerCase().startsWith(text.toLowerCase());
}
