// Which actions an approval for the whole request covers. It errs towards asking.
import { closest } from '../dom/rendered-tree.ts';
import { formSubmittedBy, linkAround } from '../navigation/destination.ts';
import { controlsThatSubmit } from '../navigation/submits.ts';
import { nameOf } from '../read/names.ts';
import { DIALOG, dialogTitleOf, hasName } from './describe-target.ts';

/** Starts of words for deleting, paying and sending, in the interface's languages and some of their neighbours. */
const WEIGHTY_STARTS = [
  'delet|remov|eras|destroy|discard|trash|wipe|purge|clear|reset|empty|revok|terminat|deactivat|unsubscrib|close (my |your )?account',
  'cancel (my |your |the )?(order|subscription|plan|account|booking|reservation|appointment|membership|trip)',
  'pay|buy|purchas|check ?out|(place|complete) (my |your |the )?order|order(?!s| (history|details|status|by|number))|book(?!s|mark|ing)|reserve|subscrib|donat|transfer|withdraw|refund|upgrade|charge',
  'submit|send|confirm|publish',
  'entfern|verwerf|papierkorb|kündig|stornier|(be)?zahl(en|ung)|kauf|bestellen|kasse|überweis|(ab)?senden|bestätig',
  'elimin|borr|quitar|suprim|papelera|pag[ao]|compr[ae]|envi[ao]|exclu[ií]|apagar|cancella|rimuov|acquist',
  'supprim|effac|retir|corbeille|résili|paie|achet|commander|envoy|verwijder|betal|удал|оплат|купи',
].join('|');
/** These are not set apart by spaces. */
const WEIGHTY_PARTS = [
  'lösch|pflichtig',
  '削除|消去|破棄|解約|退会|支払|購入|決済|注文(する|を確定)|送金|送信|確定',
  '삭제|제거|지우|탈퇴|해지|결제|구매|주문(?! ?(내역|조회|목록|상세|번호))|송금|이체|제출|전송|보내기',
  '删除|刪除|移除|清空|注销|支付|付款|购买|購買|下单|结算|转账|提交|发送|确认',
  'حذف|إزالة|مسح|دفع|شراء|اشتر|تحويل|إرسال|تأكيد',
].join('|');
const PRICE = String.raw`(\p{Sc}|USD|EUR|GBP|CHF|INR|Rs\.?)\s?\d|\d\s?([\p{Sc}円원元]|USD|EUR|GBP|CHF|INR|kr\b|zł)`;
const WEIGHTY = new RegExp(`(?<!\\p{L})(${WEIGHTY_STARTS})|${WEIGHTY_PARTS}|${PRICE}`, 'iu');
/** The lists cover these. In any other language, no name can be told from a weighty one. */
const KNOWN_LANGUAGE = /^(en|de|es|pt|fr|it|ja|ko|zh|ar)\b/i;
/** A dialog with more text than this is a place to work in, and not a question. */
const MAX_QUESTION_LENGTH = 500;

export const soundsWeighty = (words: string): boolean => WEIGHTY.test(words);

/** A named control that submits nothing, and neither deletes nor pays by its own words or by those of its dialog. */
export function isRoutine(control: Element): boolean {
  if (formSubmittedBy(control) || !hasName(control) || closest(control, '[role=alertdialog]')) return false;
  // The words that were aimed at may be only a part of a button.
  const button = closest(control, 'button,a[href],[role=button],[role=menuitem]') ?? control;
  const language = closest(control, '[lang]')?.getAttribute('lang');
  if ((language && !KNOWN_LANGUAGE.test(language)) || [control, button].some(maySubmitByScript)) return false;
  if (/^x$/i.test(nameOf(button)) || button.matches('[hx-delete],[data-hx-delete]')) return false;
  const link = linkAround(control);
  const clues = [
    nameOf(control),
    nameOf(button),
    button.getAttribute('title'),
    dialogTitleOf(control),
    questionAround(control),
  ];
  const methods = ['href', 'data-method', 'data-turbo-method'].map((name) => link?.getAttribute(name));
  return !soundsWeighty([...clues, ...methods].join(' '));
}

/** Any plain button in a form may be its Save, and a field may submit when it changes. */
export function maySubmitByScript(control: Element): boolean {
  if (controlsThatSubmit.has(control)) return true;
  if (/submit/i.test(`${control.getAttribute('onchange')} ${control.getAttribute('onclick')}`)) return true;
  const isPlain =
    control.matches('button,a[href^="#"],[type=button],[role=button]') &&
    !control.matches('[aria-haspopup],[aria-expanded],[aria-pressed],[role]:not([role=button])');
  return isPlain && !!closest(control, 'form');
}

/** What the OK or Yes of a small dialog agrees to. */
function questionAround(control: Element): string {
  const text = (closest(control, DIALOG) as HTMLElement | undefined)?.innerText ?? '';
  return text.length <= MAX_QUESTION_LENGTH ? text : '';
}
