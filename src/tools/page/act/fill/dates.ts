// Dates and times, as the model gives them and as pages write them.
import { fold } from '../../dom/page-text.ts';

/** A date, a time or both. */
export interface Moment {
  date?: { year: number; month: number; day: number };
  time?: { hour: number; minute: number };
}

const ISO = /^(?:(\d{4})-(\d\d)-(\d\d))?[T ]?(?:(\d\d?):(\d\d)(?::00)?)?$/;
const IN_WORDS = /^(?:(\d\d?)(?:st|nd|rd|th|\.)? \p{L}+\.?|\p{L}+\.? (\d\d?)(?:st|nd|rd|th)?),? (\d{4})$/iu;
const PATTERN = /^(?=.*d)(?=.*m)(?=.*y)[dmy]{1,4}([-/. ]+[dmy]{1,4}){2}/i;

export function parseMoment(value: string): Moment | undefined {
  const [, year, month, day, hour, minute] = (ISO.exec(value.trim()) ?? []).map(Number);
  const date = year ? { year, month: month!, day: day! } : dateInWords(value);
  const time = hour! >= 0 ? { hour: hour!, minute: minute! } : undefined;
  return date || time ? { date, time } : undefined;
}

/** Such as "5 May 2031". With the month named, the day cannot be mistaken. */
function dateInWords(value: string): Moment['date'] {
  const [, dayFirst, day = dayFirst, year] = IN_WORDS.exec(value.trim()) ?? [];
  const month = year && monthNamedIn(value);
  return month ? { year: Number(year), month, day: Number(day) } : undefined;
}

/** The pattern that a field asks for, such as "DD/MM/YYYY". */
export const patternOf = (field: Element): string | undefined =>
  PATTERN.exec(field.getAttribute('placeholder') ?? '')?.[0].toLowerCase();

export function formatMoment({ date, time }: Moment, pattern = 'yyyy-mm-dd'): string {
  const day =
    date &&
    pattern
      .replace(/y+/, (y) => String(date.year).slice(-Math.max(y.length, 2)))
      .replace(/m+/, twoDigits(date.month))
      .replace(/d+/, twoDigits(date.day));
  return [day, time && `${twoDigits(time.hour)}:${twoDigits(time.minute)}`].filter(Boolean).join(' ');
}

export const twoDigits = (number: number): string => String(number).padStart(2, '0');

/** Whether a field's text is that moment, in any usual form. Without a pattern, day and month may be in either order. */
export function showsMoment(text: string, { date, time }: Moment, pattern?: string): boolean {
  const clock = /(\d\d?):(\d\d)(?::\d\d)?\s*(?:([ap])\.?m)?/i.exec(text);
  const hour = clock?.[3] ? (Number(clock[1]) % 12) + (/p/i.test(clock[3]) ? 12 : 0) : Number(clock?.[1]);
  if (time && (hour !== time.hour || Number(clock![2]) !== time.minute)) return false;
  if (!date) return true;
  const { year, month, day } = date;
  const numbers = (text.replace(clock?.[0] ?? '', '').match(/\d+/g) ?? []).map((digits) => Number(digits) % 100).join();
  const named = monthNamedIn(text);
  const orders =
    named && numbers.split(',').length < 3
      ? ['dy', 'yd']
      : pattern
        ? [pattern.replace(/([dmy])\1*[^dmy]*/g, '$1')]
        : ['ymd', 'dmy', 'mdy'];
  const parts: Record<string, number> = { y: year % 100, m: month, d: day };
  const isSameCentury = [undefined, String(year)].includes(/\d{4}/.exec(text)?.[0]);
  return (
    (named ?? month) === month &&
    isSameCentury &&
    orders.some((order) => Array.from(order, (part) => parts[part]).join() === numbers)
  );
}

/** Whether a text, such as 04/09/2031, could also be read with its day and its month swapped. */
export function isAmbiguous(text: string, { date }: Moment, pattern?: string): boolean {
  if (!date || date.day === date.month || date.day > 12) return false;
  return showsMoment(text, { date: { ...date, day: date.month, month: date.day } }, pattern);
}

/** The month that a calendar's heading or a day's label names, counted from year 0. */
export function monthIn(text: string): number | undefined {
  const [, year = /\b\d{4}\b/.exec(text)?.[0], month = /(\d\d?) ?[月월]/.exec(text)?.[1] ?? monthNamedIn(text)] =
    /(\d{4})(?:[-/]|\s*[年년]\s*)(\d\d?)/.exec(text) ?? [];
  return year && month ? countMonths(Number(year), Number(month)) : undefined;
}

export const countMonths = (year: number, month: number): number => year * 12 + month - 1;

let monthNames: Map<string, number> | undefined;

/** In the page's language, the visitor's or English. A full name counts before a short one, which may be a weekday's. */
function monthNamedIn(text: string): number | undefined {
  const languages = ['en', navigator.language, /^[a-z]{2,3}\b/i.exec(document.documentElement.lang)?.[0]];
  monthNames ??= new Map(
    (['long', 'short'] as const).flatMap((month) =>
      languages.flatMap((language) => {
        const { format } = new Intl.DateTimeFormat(language, { month });
        return Array.from(
          { length: 12 },
          (_, index) => [fold(format(new Date(2000, index, 15))).replace('.', ''), index + 1] as const,
        );
      }),
    ),
  );
  const words = fold(text).match(/\p{L}+/gu) ?? [];
  const name =
    words.find((word) => word.length > 3 && monthNames!.has(word)) ?? words.find((word) => monthNames!.has(word));
  return monthNames.get(name ?? '');
}
