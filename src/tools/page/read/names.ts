// Names follow the order of the accessible name computation. The library's version is not used because it reads
// private regions and secret values through `aria-labelledby` and through fields inside labels.
import { originalOf } from '../dom/field-box.ts';
import { captionOf, labelsOf } from '../dom/labels.ts';
import { isOffLimits, startsOffLimits } from '../dom/marks.ts';
import { clip } from '../dom/page-text.ts';
import { childrenOf, is, isElement, isText, referencedBy } from '../dom/rendered-tree.ts';
import { CONTROL, roleOf } from '../dom/roles.ts';
import { describeAddress } from '../privacy/describe-address.ts';
import { sanitize } from '../privacy/sanitize.ts';
import { tellableText } from '../privacy/secret-text.ts';

/** What these hold is a value or a list of controls, and never their name. */
const NOT_NAMED_BY_CONTENT =
  'input,select,textarea,iframe,canvas,video,audio,[contenteditable]:not([contenteditable=false]),[role=textbox],[role=searchbox],[role=combobox],[role=listbox],[role=slider],[role=spinbutton]';
const NOT_TEXT = 'input,select,textarea,script,style';
export const ICON = 'svg,[role=img]:has(svg)';
const ICON_CLASS =
  /\b(?:fa|bi|ti|mdi|lucide|glyphicon|icon-tabler|icon)-(?!(?:tabler|solid|regular|fw|sm|lg|\d\w*)\b)([a-z][\w-]*)/;

const ICON_WORD =
  /(?<![a-z])(close|clear|remove|delete|trash|edit|add|plus|minus|next|prev|previous|back|search|menu|more|star|like|share|reply|forward|send|expand|collapse|toggle|sort|filter|resize|handle)(?![a-z])/i;

const isNotText = (element: Element): boolean => element.matches(NOT_TEXT) || startsOffLimits(element);

/** The text that an element shows, without private regions or the values of fields. */
export function textOf(element: Element, except?: string): string {
  const collect = (parent: Element): string => {
    let text = '';
    for (const child of childrenOf(parent)) {
      if (isText(child)) text += tellableText(child);
      if (!isElement(child) || isNotText(child) || (except && child.matches(except))) continue;
      const { display, visibility } = getComputedStyle(child);
      if (display === 'none' || visibility !== 'visible') continue;
      const alternative = alternativeText(child);
      if (alternative !== undefined) text += ` ${alternative} `;
      else text += display === 'inline' && !is(child, 'br') ? collect(child) : ` ${collect(child)} `;
    }
    return text;
  };
  return isNotText(element) ? '' : sanitize(collect(element));
}

/** The words that stand for a picture, or `undefined` for anything else. */
export function alternativeText(element: Element): string | undefined {
  if (is(element, 'img')) return element.ariaLabel ?? element.alt;
  if (element.localName === 'svg') {
    return element.ariaLabel ?? element.querySelector(':scope>title:not([data-agent-private])')?.textContent ?? '';
  }
  return (element.role === 'img' || !element.firstChild ? element.ariaLabel : null) ?? undefined;
}

export function contentOf(element: Element): string {
  if (is(element, 'input') && /^(button|submit|reset|image)$/.test(element.type)) {
    return sanitize(element.alt || element.value || (element.type === 'button' ? '' : element.type));
  }
  return element.matches(NOT_NAMED_BY_CONTENT) ? '' : textOf(element, '[aria-hidden=true]');
}

export function nameOf(element: Element, content = contentOf(element)): string {
  const original = element.matches('[role=combobox],[role=searchbox]') && originalOf(element);
  const label =
    (original && !isOffLimits(original) ? sanitize(original.ariaLabel ?? '') || textOfAll(labelsOf(original)) : '') ||
    textOfAll(referencedBy(element, 'aria-labelledby')) ||
    sanitize(element.ariaLabel ?? '') ||
    textOfAll(labelsOf(element));
  if (!label) return content || guessName(element);
  // Visitors call a control by the words they see, and a label that differs may be meant to mislead.
  if (content.toLowerCase().includes(label.toLowerCase())) return content;
  if (label.toLowerCase().includes(content.toLowerCase())) return label;
  // Nobody sees the name of an icon.
  const words = is(element, 'input') ? content : textOf(element, ICON);
  return /[\p{L}\d]/u.test(content) && words ? `${content} (${label})` : label;
}

/** A name for a sentence, such as "Click 'Place order'". */
export const quote = (element: Element): string =>
  `'${clip(nameOf(element), 60) || (element.matches(CONTROL) ? roleOf(element) : element.localName)}'`;

function textOfAll(elements: Element[]): string {
  return elements
    .filter((element) => !isOffLimits(element))
    .map((element) => sanitize(element.ariaLabel ?? '') || textOf(element))
    .join(' ')
    .trim();
}

/** For the many controls that a site left unnamed. */
function guessName(element: Element): string {
  const caption = captionOf(element);
  const captionText = caption && textOfAll([caption]);
  if (captionText) return captionText;
  for (const attribute of ['title', 'placeholder', 'aria-placeholder', 'data-placeholder']) {
    const text = element.getAttribute(attribute);
    if (text) return sanitize(text);
  }
  if (is(element, 'input') && element.type === 'radio' && element.value !== 'on') return sanitize(element.value);
  if (element.matches(NOT_NAMED_BY_CONTENT)) return sanitize(element.getAttribute('name') ?? element.id);
  const isLink = is(element, 'a') && URL.canParse(element.href) && /^[^#]/.test(element.getAttribute('href') ?? '');
  return (
    textOf(element) ||
    sanitize(iconNameOf(element)) ||
    (isLink ? clip(describeAddress(new URL(element.href)), 40) : '') ||
    sanitize(element.id || (element.classList.length === 1 ? element.classList[0]! : ''))
  );
}

/** What the site's own code calls an icon. */
function iconNameOf(element: Element): string {
  const inner = [...element.querySelectorAll('i,svg,span,use,img')].slice(0, 4).filter((part) => !isOffLimits(part));
  const parts = [...inner, element];
  const first = (read: (part: Element) => string | null | undefined): string | undefined =>
    parts.map(read).find(Boolean) ?? undefined;
  return (
    first((part) => part.ariaLabel ?? part.getAttribute('data-icon')) ??
    first((part) => ICON_CLASS.exec(part.getAttribute('class') ?? '')?.[1]) ??
    first((part) => (part.localName === 'use' ? (part as SVGUseElement).href.baseVal.split('#')[1] : '')) ??
    first((part) => ICON_WORD.exec(`${part.getAttribute('class')} ${fileNameOf(part)}`)?.[0]) ??
    ''
  );
}

const fileNameOf = (element: Element): string =>
  /[\w-]+\.\w+$/.exec(element.getAttribute('src')?.slice(-80) ?? '')?.[0] ?? '';
