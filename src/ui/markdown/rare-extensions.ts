import { cjkFriendlyExtension } from 'micromark-extension-cjk-friendly';
import { gfmAutolinkLiteral } from 'micromark-extension-gfm-autolink-literal';
import { gfmStrikethrough } from 'micromark-extension-gfm-strikethrough';
import { gfmTaskListItem } from 'micromark-extension-gfm-task-list-item';

export const rareExtensions = [
  gfmAutolinkLiteral(),
  gfmStrikethrough({ singleTilde: false }),
  gfmTaskListItem(),
  // CommonMark does not close emphasis between punctuation and a letter, as in "**10%**입니다".
  cjkFriendlyExtension(),
];

export { setDirections } from './direction.ts';
