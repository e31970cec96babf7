// Where a click, a key or an address would lead, worked out before anything is done.
import { ToolError } from '../../../agent/tools/tool.ts';
import { closest, is } from '../dom/rendered-tree.ts';

export const NAVIGATE = 'page.navigate';

/** A common way to make a link act as a button. It runs nothing. */
const EMPTY_SCRIPT = /^javascript:\s*(void\s*\(?\s*0\s*\)?)?\s*;?\s*$/i;

/** Forms with no `action` that were seen to load a page. Other such forms are taken to be handled by a script. */
export const formsThatLeave = new WeakSet<Element>();

export function webAddress(address: string, base = document.baseURI): URL {
  if (!URL.canParse(address, base))
    throw new ToolError('invalid_arguments', 'That is not an address. Write one like /cart.');
  const url = new URL(address, base);
  if (!/^https?:$/.test(url.protocol) || url.username || url.password) {
    throw new ToolError(
      'forbidden',
      'Only plain http and https addresses can be opened. The visitor must open this one.',
    );
  }
  return url;
}

export const linkAround = (element: Element): Element | undefined => closest(element, 'a[href]');

/** The form that activating this element submits. */
export function formSubmittedBy(element: Element): HTMLFormElement | undefined {
  if (is(element, 'form')) return element;
  const button = closest(element, 'button,input');
  return is(button, 'button', 'input') && /^(submit|image)$/.test(button.type) ? (button.form ?? undefined) : undefined;
}

/** The page that activating a link, a submit button or a form would load, if any. */
export function destinationOf(element: Element): URL | undefined {
  const form = formSubmittedBy(element);
  if (form) {
    // Read as attributes, because a field named "action" hides the property.
    const button = closest(element, 'button,input');
    const action = button?.getAttribute('formaction') ?? form.getAttribute('action');
    const method = button?.getAttribute('formmethod') ?? form.getAttribute('method');
    const leaves = (action && action !== '#') || method || formsThatLeave.has(form) || !('navigation' in window);
    if (!leaves || method?.toLowerCase() === 'dialog' || EMPTY_SCRIPT.test(action ?? '')) return;
    return webAddress(action ?? '', action ? form.baseURI : location.href);
  }
  const href = linkAround(element)?.getAttribute('href')?.trim();
  if (href === undefined || EMPTY_SCRIPT.test(href)) return;
  if (href.startsWith('#') && !element.ownerDocument.querySelector('base[href]')) return;
  const url = webAddress(href, element.baseURI);
  const staysHere = url.href.includes('#') && url.href.split('#')[0] === element.ownerDocument.URL.split('#')[0];
  return staysHere ? undefined : url;
}

/** A router may fetch the next view before it changes the address. */
export function expectAddress(destination: URL): () => boolean {
  const from = location.href;
  return () => location.href !== from || destination.href === from;
}
