import { fold } from '../../dom/page-text.ts';
import { listOptions } from '../../read/control-state.ts';
import { quote } from '../../read/names.ts';

const OPTIONS_IN_ERROR = 40;

/** By label, then by value, then by the only label that holds the words. */
export function choose<Option extends Element>(
  field: Element,
  options: Option[],
  name: string,
  labelOf: (option: Option) => string,
): Option {
  const wanted = fold(name);
  const labels = options.map((option) => labelOf(option));
  const near = options.filter((_, index) => wanted && ` ${fold(labels[index]!)}`.includes(` ${wanted}`));
  const option =
    options[labels.findIndex((label) => fold(label) === wanted)] ??
    options.find((candidate) => fold(candidate.getAttribute('value') ?? '\0') === wanted) ??
    (near.length === 1 && !/\d$/.test(wanted) ? near[0] : undefined);
  if (option) return option;
  const offered = near.length > 1 ? near.map((candidate) => labelOf(candidate)) : labels;
  throw new Error(`${quote(field)} has no such option. Choose from: ${listOptions(offered, OPTIONS_IN_ERROR)}.`);
}
