// Ways into the chat for a keyboard that a dialog or menu holds on to.
import { findIn, hasFocus, isFrom, isGuiding, type Chat } from './chat.ts';
import { focusedElement, isInDialog, isInLayer, isShown } from './layers.ts';

const QUESTION = ':is([part=approval],[part=question]) :enabled';

export function keepKeyboardAccess(chat: Chat, signal: AbortSignal): void {
  let lastOnPage: HTMLElement | undefined;
  /** The message box, for as long as the visitor has not left it by their own doing. */
  let writingIn: HTMLTextAreaElement | undefined;

  const onKey = (event: KeyboardEvent): void => {
    if (!event.isTrusted) return;
    const target = event.composedPath()[0] as HTMLElement;
    const inChat = isFrom(chat, event);
    const take = (): void => {
      event.preventDefault();
      event.stopImmediatePropagation();
    };
    if (!inChat) lastOnPage = target;
    if (['Tab', 'F6', 'Escape'].includes(event.key)) writingIn = undefined;
    else if (inChat) writingIn = target.matches('[part=input]') ? (target as HTMLTextAreaElement) : undefined;

    if (event.key === 'F6' && (inChat ? lastOnPage?.isConnected : isInLayer(target) || isGuiding(chat))) {
      take();
      if (inChat) lastOnPage!.focus();
      else enter(chat);
    } else if (inChat) {
      return;
    } else if (writingIn?.value && isShown(writingIn)) {
      // A dialog that opened has taken the focus in mid-sentence. The rest of the sentence is not for its form.
      event.stopImmediatePropagation();
      writingIn.focus();
      if (event.key === 'Enter') event.preventDefault();
    } else if (event.key === 'Tab' && !event.shiftKey) {
      const leavesMenu = isInLayer(target) && (!isInDialog(target) || !!target.closest('[role=menu],[role=listbox]'));
      // Tab closes most menus, and the waiting question is about this one.
      if (leavesMenu && firstShown(chat, QUESTION)) {
        take();
        enter(chat);
      } else {
        // Where Tab comes into the chat by itself, the whole transcript would lie before the question.
        const cameForQuestion = (): boolean => hasFocus(chat) && isInDialog(target) && !!firstShown(chat, QUESTION);
        setTimeout(() => (wentRound(event, target, chat) || cameForQuestion()) && enter(chat));
      }
    }
  };
  addEventListener('keydown', onKey, { signal, capture: true });
  addEventListener('pointerdown', ({ isTrusted }) => isTrusted && (writingIn = undefined), { signal, capture: true });
}

/** Whether a focus trap answered Tab by starting over, which leaves the chat out of its round. */
function wentRound(tab: KeyboardEvent, from: Element, chat: Chat): boolean {
  const to = focusedElement();
  if (!to || hasFocus(chat)) return false;
  // An editor keeps Tab to itself, and a menu returns to its button.
  if (to === from) return tab.defaultPrevented && from.matches(isInDialog(from) ? 'button,a,input' : 'button,a');
  if (!isShown(from) || from.closest('[role=menu],[role=listbox]') || from.getRootNode() !== to.getRootNode())
    return false;
  const wentBack = !!(from.compareDocumentPosition(to) & Node.DOCUMENT_POSITION_PRECEDING);
  return wentBack && (tab.defaultPrevented || isInDialog(from));
}

function enter(chat: Chat): void {
  const ways = [QUESTION, '[part=guide] button', '[part=input]', '[part=launcher]'];
  ways
    .map((selector) => firstShown(chat, selector))
    .find(Boolean)
    ?.focus();
}

function firstShown(chat: Chat, selector: string): HTMLElement | undefined {
  const control = findIn(chat, selector);
  return control && isShown(control) ? control : undefined;
}
