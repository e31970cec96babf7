import { gfmAutolinkLiteral } from 'micromark-extension-gfm-autolink-literal';
import { gfmStrikethrough } from 'micromark-extension-gfm-strikethrough';
import { gfmTaskListItem } from 'micromark-extension-gfm-task-list-item';

/** The parts of GFM that most replies do without. */
export const rareSyntax = [gfmAutolinkLiteral(), gfmStrikethrough({ singleTilde: false }), gfmTaskListItem()];
