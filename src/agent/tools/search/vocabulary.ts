/** English words that say nothing about what is sought. */
export const STOP_WORDS = new Set(
  `a about all am an and any are as at be been by can could d did do does for from had has have he her here him his how i
  if in into is it its just let like ll m me much my need of on one or our please re s she should so some such t that the
  their them there these they this those to us ve want was we were what whether which will with would you your`.split(
    /\s+/,
  ),
);

/** Each comma-separated group holds words that people and models use for the same action or thing in software. */
export const SYNONYMS = `
  create add new make generate start begin open launch register submit issue setup,
  get show view list read fetch see display check,
  search find look lookup locate query browse,
  update edit change modify set adjust switch configure,
  delete remove erase clear discard drop trash,
  cancel stop end terminate void revoke close kill invalidate,
  enable activate toggle turnon setup, disable deactivate turnoff suspend block lock freeze, pause suspend hold,
  archive discontinue retire hide, restore recover undelete undo, revert rollback undo,
  deploy deployment release, restart reboot, complete finish done resolve, send post publish tell, reply respond responder answer rsvp,
  book reserve reservation schedule, reschedule postpone move, move transfer, buy purchase order,
  rent hire, assign delegate, share grant access permission, merge combine deduplicate duplicate twice,
  compare comparison difference versus, calculate compute, export download, import upload,
  summarize summarise summary gist, translate translation, recommend recommendation suggest similar,
  notify notification alert, remind reminder, mute silence, apply redeem, unsubscribe opt,
  product item goods article, cart basket bag, catalogue catalog, wishlist favorite favourite bookmark,
  coupon voucher promo promotional discount, price cost rate fee, stock inventory, store shop,
  shipment package parcel, ship delivery deliver postage, return exchange, refund moneyback, reimburse reimbursement expense,
  invoice bill, receipt proof, pay payment paid checkout, balance remaining left, subscription membership plan tier,
  salary payslip payroll wage pay, revenue sales income earnings, forecast predict projection expect,
  sell sold seller, customer client buyer, supplier vendor, deal opportunity, review rating feedback,
  user member person people, employee colleague coworker staff, human person agent, candidate applicant,
  event meeting appointment, calendar agenda, free available availability, deadline due, overdue late outstanding,
  vacation holiday leave pto timeoff, sick ill illness, task todo, ticket issue problem case, history past previous log,
  email mail inbox, message chat dm, sms text, spam junk scam phishing, fraud fraudulent chargeback, phone call, poll vote survey,
  file document doc, folder directory, image picture photo, audio speech voice, chart graph plot,
  storage disk space quota, help guide documentation faq manual, warranty guarantee, repair fix broken,
  flight fly plane, hotel accommodation lodging stay, taxi cab ride,
  login logout signin signout session, sign signature esign, 2fa mfa twofactor, key token, status health, outage incident down downtime,
  traffic analytics visit, settings preferences options, language locale, detail info information,
  quantity amount number, best top most, database db, repo repository, org organization organisation`
  .split(',')
  .map((group) => group.trim().split(' '));

/** Folds English inflections: "shipped", "shipping" and "ships" are all "ship". */
export function stem(word: string): string {
  return word
    .replace(/(?<=..)ie[sd]$/, 'y')
    .replace(/(?<=..[^su])s$/, '')
    .replace(/(?<=...)(ing|ed|e|(?<=t)ion)$/, '')
    .replace(/(?<=..)([^aeiou\d])\1$/, '$1');
}
