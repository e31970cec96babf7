// A calendar is known by its run of days from 1 to 28 or more, and its arrows by what they turn out to do.
import { is } from '../../dom/rendered-tree.ts';
import { poll } from '../../dom/settle.ts';
import { locatePieces, nameIn, type Line } from '../../read/lines.ts';
import { quote } from '../../read/names.ts';
import { click } from '../pointer/click.ts';
import { awaitArrival, needsConfirming, reach } from '../target.ts';
import { countMonths, monthIn, type Moment } from './dates.ts';
import type { Popup } from './popup.ts';
import { steer } from './steer.ts';

interface Calendar {
  /** Counted from year 0. */
  month: number;
  days: Element[];
  arrows: Element[];
}

const TURN_MS = 500;
const SHORTEST_MONTH = 28;

/** Of several months on show, gives the goal if it is among them, or else the first. */
export async function readCalendar(popup: Popup, goal?: number): Promise<Calendar | undefined> {
  const lines = await popup.lines();
  const first = firstMonthIn(lines);
  let shown = first;
  while (shown && goal !== undefined && shown.month !== goal) shown = firstMonthIn(shown.rest);
  return shown ?? first;
}

function firstMonthIn(lines: Line[]): (Calendar & { rest: Line[] }) | undefined {
  const days: Element[] = [];
  const lineOfDay: number[] = [];
  lines.forEach((line, index) => {
    const cells = line.pieces ? locatePieces(line).map(({ piece }) => piece.element) : [line.element];
    for (const cell of cells.filter((it) => !it.closest('[role=rowheader],th'))) {
      if (cell.textContent?.trim().replace(/^0/, '') !== String(days.length + 1)) continue;
      days.push(cell);
      lineOfDay.push(index);
    }
  });
  if (days.length < SHORTEST_MONTH) return;
  const heading = lines.slice(0, lineOfDay[0]);
  const middle = days[14]!.closest('[aria-label],[title]');
  const month =
    monthIn(`${middle?.ariaLabel} ${middle?.getAttribute('title')}`) ??
    monthIn(heading.map(({ text, state }) => `${text} ${state?.replace(/ options: .*/, '')}`).join(' '));
  if (month === undefined) return;
  const arrows = heading.filter(isArrow).map(({ element }) => element);
  return { month, days, arrows, rest: lines.slice(lineOfDay[SHORTEST_MONTH - 1]! + 1) };
}

function isArrow(line: Line): boolean {
  const { element, state } = line;
  if (
    state === undefined ||
    is(element, 'input', 'select') ||
    /popup|collapsed|expanded/.test(state) ||
    needsConfirming(element)
  )
    return false;
  const name = nameIn(line);
  return (
    /prev|next|left|right/i.test(name) ||
    (!/[\p{L}\d]/u.test(element.textContent ?? '') && !/close|clear|today|year view|switch/i.test(name))
  );
}

/** Turns to the month and clicks the day. */
export async function pickDay(popup: Popup, { year, month, day }: NonNullable<Moment['date']>): Promise<void> {
  const { field, watch } = popup;
  const goal = countMonths(year, month);
  let calendar = await readCalendar(popup, goal);
  if (calendar) await awaitArrival(calendar.days[14]!, watch.signal);
  // A calendar may draw its arrows anew for each month, so they are known by their place.
  const placeOf = (arrow: Element): number => Math.round(arrow.getBoundingClientRect().x);
  const saysWay = (arrow: Element): number => Number(/prev|next/i.test(quote(arrow)));
  const places = calendar?.arrows.toSorted((a, b) => saysWay(b) - saysWay(a)).map(placeOf) ?? [];
  const make = async (place: number, from: number): Promise<number | undefined> => {
    const [arrow] = calendar!.arrows.toSorted((a, b) => Math.abs(placeOf(a) - place) - Math.abs(placeOf(b) - place));
    if (!arrow || arrow.matches(':disabled')) return from;
    const { x, y } = arrow.getBoundingClientRect();
    await click(arrow, { x: x + 1, y: y + 1, element: arrow });
    calendar = await poll(
      TURN_MS,
      watch.signal,
      () => readCalendar(popup),
      (now) => !!now && now.month !== from,
    );
    return calendar?.month;
  };
  const isThere = calendar && (await steer(calendar.month, { goal, moves: places, make }));
  await watch.settled();
  const cell = isThere && (await readCalendar(popup, goal))?.days[day - 1];
  if (!cell) throw new Error(`The calendar of ${quote(field)} does not offer that date.`);
  if (needsConfirming(cell) && !needsConfirming(field))
    throw new Error("That day needs the visitor's approval. Choose it with page_click.");
  await awaitArrival(cell, watch.signal);
  await click(cell, reach(cell));
  await watch.settled();
}
