import { fold } from '../../dom/page-text.ts';
import { listOptions } from '../../read/control-state.ts';
import { quote } from '../../read/names.ts';

const OPTIONS_IN_ERROR = 60;

/** By label, then by value, then by the only label that holds the words. */
export function choose<Option extends Element>(
  field: Element,
  options: Option[],
  name: string,
  labelOf: (option: Option) => string,
): Option {
  const wanted = fold(name);
  const labels = options.map((option) => labelOf(option));
  const option =
    options[labels.findIndex((label) => fold(label) === wanted)] ??
    options.find((candidate) => fold(candidate.getAttribute('value') ?? '\0') === wanted) ??
    options[labels.indexOf(nearestLabel(labels, name)!)];
  if (!option) throw noSuchOption(field, labels, name);
  return option;
}

/** The only label that holds the words. A number must match whole, since "Room 1" is not "Room 12". */
export function nearestLabel(labels: string[], name: string): string | undefined {
  const near = labelsHolding(labels, name);
  return near.length === 1 && !/\d$/.test(name.trim()) ? near[0] : undefined;
}

export function noSuchOption(field: Element, labels: string[], name: string): Error {
  const near = labelsHolding(labels, name);
  const offered = listOptions(near.length > 1 ? near : labels, OPTIONS_IN_ERROR);
  return new Error(`${quote(field)} has no such option. ${offered ? `Choose from: ${offered}.` : 'It showed none.'}`);
}

const labelsHolding = (labels: string[], name: string): string[] =>
  labels.filter((label) => fold(name) && ` ${fold(label).replace(/["'“„«(]/g, ' ')}`.includes(` ${fold(name)}`));
