import { cjkFriendlyExtension } from 'micromark-extension-cjk-friendly';
import { gfmStrikethroughCjkFriendly } from 'micromark-extension-cjk-friendly-gfm-strikethrough';
import { gfmAutolinkLiteral } from 'micromark-extension-gfm-autolink-literal';
import { gfmTaskListItem } from 'micromark-extension-gfm-task-list-item';

export const rareExtensions = [
  gfmAutolinkLiteral(),
  gfmStrikethroughCjkFriendly({ singleTilde: false }),
  gfmTaskListItem(),
  // CommonMark does not close emphasis between punctuation and a letter, as in "**10%**입니다".
  cjkFriendlyExtension(),
];

export { setDirections } from './direction.ts';
