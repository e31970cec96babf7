// Which actions an approval for the whole request covers. It errs towards asking.
import { closest } from '../dom/rendered-tree.ts';
import { formSubmittedBy, linkAround } from '../navigation/destination.ts';
import { nameOf } from '../read/names.ts';
import { dialogTitleOf, hasName } from './describe-target.ts';

/** Starts of words for deleting, paying and sending, in the interface's languages and some of their neighbours. */
const WEIGHTY_STARTS = [
  'delet|remov|eras|destroy|discard|trash|wipe|purge|clear all|empty|revok|terminat|deactivat|unsubscrib|close (my |your )?account',
  'cancel (my |your |the )?(order|subscription|plan|account|booking|membership)',
  'pay|buy|purchas|check ?out|(place|complete) (my |your |the )?order|order now|book now|subscrib|donat|transfer|withdraw|refund|upgrade|charge',
  'submit|send|confirm|publish',
  'entfern|verwerf|papierkorb|kündig|stornier|(be)?zahl(en|ung)|kauf|bestellen|kasse|überweis|(ab)?senden|bestätig',
  'elimin|borr|quitar|suprim|papelera|pag[ao]|compr[ae]|envi[ao]|exclu[ií]|apagar|cancella|rimuov|acquist',
  'supprim|effac|retir|corbeille|résili|paie|achet|commander|envoy|verwijder|betal|удал|оплат|купи',
].join('|');
/** These are not set apart by spaces. */
const WEIGHTY_PARTS = [
  'lösch|pflichtig',
  '削除|消去|破棄|解約|退会|支払|購入|決済|注文(する|を確定)|送金|送信|確定',
  '삭제|제거|지우|탈퇴|해지|결제|구매|주문하기|송금|이체|제출|전송|보내기',
  '删除|刪除|移除|清空|注销|支付|付款|购买|購買|下单|结算|转账|提交|发送|确认',
  'حذف|إزالة|مسح|دفع|شراء|اشتر|تحويل|إرسال|تأكيد',
].join('|');
const WEIGHTY = new RegExp(`(?<!\\p{L})(${WEIGHTY_STARTS})|${WEIGHTY_PARTS}|[$€£¥₩]\\s?\\d|\\d\\s?[€₩円원元]`, 'iu');

export const soundsWeighty = (words: string): boolean => WEIGHTY.test(words);

/** A named control that submits nothing, and neither deletes nor pays by its own words or by those of its dialog. */
export function isRoutine(control: Element): boolean {
  if (formSubmittedBy(control) || !hasName(control) || closest(control, '[role=alertdialog]')) return false;
  // The words that were aimed at may be only a part of a button.
  const button = closest(control, 'button,a[href],[role=button],[role=menuitem]') ?? control;
  const link = linkAround(control);
  const clues = [nameOf(control), nameOf(button), button.getAttribute('title'), dialogTitleOf(control)];
  const methods = ['href', 'data-method', 'data-turbo-method'].map((name) => link?.getAttribute(name));
  return !soundsWeighty([...clues, ...methods].join(' '));
}
