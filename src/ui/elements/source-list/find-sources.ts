// Works out which of the passages that the tools returned a reply drew on. Nothing else can become a source.
import type { Item, TurnItem } from '../../../agent/view/view.ts';
import { isSiteCall } from '../../../common/site-call.ts';
import type { Findings, Passage } from '../../../common/site-findings.ts';

const MAX_UNLINKED_SOURCES = 3;
/** The share of a reply's own words that a passage must hold, if the reply does not link to it. */
const MIN_SHARE = 0.35;
const MIN_SHARE_OF_BEST = 0.75;
const LINK = /\]\(<?([^\s<>()]+)|(?:https?:\/\/|(?<![\w/])\/)[^\s<>()[\]`"]+/g;
/** Numbers, longer words, and each pair of characters in a script whose words are not set apart by spaces alone. */
const TELLING =
  /\p{N}+|(?=([\p{sc=Han}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}]{2})).|[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Devanagari}]{4,}/gu;
/** With the words of a reply that says only that the site does not say. */
const COMMON = new Set(
  'about also been could does find found from have information into mention more only page site sorry that their them then there they this were what when which will with would your'.split(
    ' ',
  ),
);

export interface Source extends Passage {
  /** The line of the passage that has most of the reply's words. */
  line: string;
}

/** The passages that the reply links to or, since small models often link nothing, those whose words it repeats. */
export function findSources(reply: TurnItem, items: readonly Item[]): Source[] {
  const position = items.findIndex(({ key }) => key === reply.key);
  const before = items.slice(0, Math.max(0, position));
  const asked = before.findLastIndex(({ type }) => type === 'user');
  const question = before[asked];
  const ofQuestion = wordsOf(question?.type === 'user' ? question.text : '');
  const ofReply = [...wordsOf(reply.text.replace(LINK, ' '))];
  // A reply that finds nothing still repeats the question, so those words are no sign of a source.
  const own = ofReply.filter((word) => !ofQuestion.has(word));
  const linked = linkedPassages(reply.text, passagesIn(before).reverse(), ofReply);
  const passages = linked.length ? linked : echoedPassages(passagesIn(before.slice(asked + 1)), own);
  return passages.map((passage) => ({ ...passage, line: byWords(passage.text.split('\n'), String, ofReply)[0]!.item }));
}

function linkedPassages(reply: string, returned: Passage[], words: string[]): Passage[] {
  const linked = linksIn(reply).flatMap((link) => {
    const onPage = returned.filter(({ url }) => isSamePage(addressOf(url)!, link));
    const atHeading = onPage.filter(({ url }) => link.hash && addressOf(url)!.hash === link.hash);
    return byWords(atHeading.length ? atHeading : onPage, textOf, words)[0]?.item ?? [];
  });
  return distinct(linked);
}

function echoedPassages(returned: Passage[], words: string[]): Passage[] {
  const ranked = byWords(returned, textOf, words);
  const needed = Math.max(1, words.length * MIN_SHARE, (ranked[0]?.shared ?? 0) * MIN_SHARE_OF_BEST);
  const echoed = ranked.filter(({ shared }) => shared >= needed).map(({ item }) => item);
  return distinct(echoed).slice(0, MAX_UNLINKED_SOURCES);
}

/** Those that hold more of the words come first. */
function byWords<Value>(
  items: Value[],
  read: (item: Value) => string,
  words: string[],
): { item: Value; shared: number }[] {
  const counted = items.map((item) => {
    const held = wordsOf(read(item));
    return { item, shared: words.filter((word) => held.has(word)).length };
  });
  return counted.sort((a, b) => b.shared - a.shared);
}

const textOf = ({ heading, text }: Passage): string => `${heading} ${text}`;

/** An imported thread, or the site's `afterCall`, may have put anything in `data`. */
function passagesIn(items: readonly Item[]): Passage[] {
  return items
    .flatMap((item) => (item.type === 'turn' ? item.calls.filter(isSiteCall) : []))
    .flatMap(({ data }) => (data as Findings | undefined)?.passages ?? [])
    .filter((passage) => [passage?.url, passage?.title, passage?.text].every((field) => typeof field === 'string'))
    .filter(({ url }) => addressOf(url));
}

function linksIn(text: string): URL[] {
  return [...text.matchAll(LINK)].flatMap(
    ([bare, inBrackets]) => addressOf(inBrackets ?? bare.replace(/[.,;:!?*。]+$/, '')) ?? [],
  );
}

/** Nothing unless it is a page of this site. */
export function addressOf(address: string): URL | undefined {
  const url = URL.canParse(address, location.href) ? new URL(address, location.href) : undefined;
  return url?.origin === location.origin && url.protocol === location.protocol ? url : undefined;
}

const isSamePage = (one: URL, other: URL): boolean => one.pathname === other.pathname && one.search === other.search;

function wordsOf(text: string): Set<string> {
  const words = Array.from(text.toLowerCase().matchAll(TELLING), ([word, pair]) => pair ?? word);
  // The start of a word stands for all its forms.
  return new Set(words.filter((word) => !COMMON.has(word)).map((word) => word.replace(/s$/, '').slice(0, 6)));
}

const distinct = (passages: Passage[]): Passage[] =>
  passages.filter(({ url }, index) => passages.findIndex((other) => other.url === url) === index);
