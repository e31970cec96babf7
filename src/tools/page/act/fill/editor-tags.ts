// A tag input that is built on editable content instead of an input.
import type { Watch } from '../../dom/settle.ts';
import { choicesBeside } from '../../read/choices.ts';
import { offerKey } from '../keyboard.ts';
import { shows, splitList } from './custom-select.ts';
import type { Kept } from './kept.ts';
import { writeRichText } from './rich-text.ts';
import { removeTag } from './tags.ts';

export async function writeEditorTags(field: HTMLElement, value: string, watch: Watch): Promise<Kept> {
  const names = splitList(value);
  const tags = (): string[] => choicesBeside(field).filter((text) => text !== field.textContent?.trim());
  for (const tag of tags()) if (!shows(names, tag)) await removeTag(field, tag, watch);
  for (const name of names) {
    if (shows(tags(), name)) continue;
    await writeRichText(field, name);
    await watch.settled();
    offerKey('Enter', field);
    await watch.settled();
  }
  field.blur();
  await watch.settled();
  return () => names.every((name) => shows(tags(), name)) && tags().every((tag) => shows(names, tag));
}
