import { isOffLimits } from '../../dom/marks.ts';
import { nextTask } from '../../dom/next-task.ts';
import { findAncestor } from '../../dom/rendered-tree.ts';
import { poll, type Watch } from '../../dom/settle.ts';
import { boundsOf } from '../../read/control-state.ts';
import { quote } from '../../read/names.ts';
import { offerKey } from '../keyboard.ts';
import { click, focus } from '../pointer/click.ts';
import { drag } from '../pointer/drag.ts';
import { centreOf } from '../target.ts';
import type { Kept } from './kept.ts';
import { isSameNumber, steer } from './steer.ts';

const ANSWER_MS = 100;
const ECHO_TURNS = 6;
const READOUT_LEVELS = 3;

/** By its keys, which move it by exact steps. */
export async function writeSlider(slider: Element, value: string, { signal }: Watch): Promise<Kept> {
  const goal = numberIn(value);
  const [min, max] = slider.ariaValueMax ? boundsOf(slider) : [-Infinity, Infinity];
  if (!(goal >= min && goal <= max))
    throw new Error(`${quote(slider)} needs a number${slider.ariaValueMax ? ` from ${min} to ${max}` : ''}.`);
  focus(slider);
  const read = slider.ariaValueNow ? () => Number(slider.ariaValueNow) : await findReadout(slider);
  const [up, down] = [
    ['ArrowRight', 'PageUp', 'ArrowUp'],
    ['ArrowLeft', 'PageDown', 'ArrowDown'],
  ];
  const start = read();
  await steer(start, {
    goal,
    moves: goal > read() ? [...up, ...down] : [...down, ...up],
    async make(key, from) {
      offerKey(key, slider);
      await nextTask();
      await poll(ANSWER_MS, signal, read, (now) => now !== from);
      // The new value may go to the application and back over a few turns, and would then overwrite the next key's.
      for (let turn = 0; turn < ECHO_TURNS; turn++) await nextTask();
      return read();
    },
  });
  if (read() === start && start !== goal && Number.isFinite(max))
    await dragBy(slider, (goal - start) / (max - min), signal);
  if (read() === start && start !== goal && Number.isFinite(max)) await tapTrack(slider, (goal - min) / (max - min));
  return () => isSameNumber(read(), goal);
}

/** For a slider that ignores keys. `share` is of the length of its track. */
async function dragBy(slider: Element, share: number, signal?: AbortSignal): Promise<void> {
  const track = trackOf(slider);
  const { x, y } = centreOf(slider);
  if (track) await drag({ x, y, element: slider }, () => ({ x: x + share * track.clientWidth, y }), signal);
}

/** For a slider whose handle follows only a finger. */
async function tapTrack(slider: Element, share: number): Promise<void> {
  const track = trackOf(slider);
  if (!track) return;
  const { x, width } = track.getBoundingClientRect();
  await click(track, { x: Math.round(x + share * width), y: centreOf(slider).y, element: track });
}

/** Not the part of it that is filled, which ends at the handle. */
const trackOf = (slider: Element): Element | undefined =>
  findAncestor(
    slider,
    (part) => part.clientWidth > 3 * slider.clientWidth && !/^\d\d?(\.\d+)?%$/.test((part as HTMLElement).style.width),
  );

const numberIn = (text: string): number => Number(/-?\d+(\.\d+)?/.exec(text.replace(/,(?=\d{3})/g, ''))?.[0]);

/** A slider that does not state its value usually shows it nearby. That is the number which a key changes. */
async function findReadout(slider: Element): Promise<() => number> {
  let around = slider;
  for (let level = 0; level < READOUT_LEVELS; level++) around = around.parentElement ?? around;
  const readers = [...around.querySelectorAll(':not(:has(*))')]
    .filter((element) => !isOffLimits(element))
    .map((element) => () => numberIn((element as HTMLInputElement).value?.toString() ?? element.textContent))
    .filter((read) => !Number.isNaN(read()));
  const before = readers.map((read) => read());
  for (const [key, back] of [
    ['ArrowRight', 'ArrowLeft'],
    ['ArrowLeft', 'ArrowRight'],
  ] as const) {
    const place = slider.getAttribute('style');
    offerKey(key, slider);
    await nextTask();
    const readout = readers.find((read, index) => read() !== before[index]);
    if (readout) return readout;
    if (slider.getAttribute('style') !== place) offerKey(back, slider);
  }
  throw new Error(`${quote(slider)} shows no number. Move it with page_press or page_drag.`);
}
