import { autolink, definition, labelEnd, labelStartImage, labelStartLink } from 'micromark-core-commonmark';

/** Constructs by the code of their first character. They lose their names, under which they are disabled. */
function startingWith(constructs: Record<string, typeof autolink>): Record<number, typeof autolink> {
  return Object.fromEntries(
    Object.entries(constructs).map(([first, construct]) => [first.charCodeAt(0), { ...construct, name: undefined }]),
  );
}

/** Loaded for the first text that may hold a link or an image. */
export const links = {
  contentInitial: startingWith({ '[': definition }),
  text: startingWith({ '<': autolink, '!': labelStartImage, '[': labelStartLink, ']': labelEnd }),
};
