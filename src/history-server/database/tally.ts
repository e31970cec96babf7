import type { Thread } from '../../agent/journal/entries.ts';
import { HistoryError } from '../../history/remote/history-error.ts';
import { POINTS, type Tally } from '../../history/search/search.ts';
import { isUnspaced } from '../../history/search/words.ts';
import type { Sql } from './sql.ts';

/** Each costs a pass over the account's words. */
const MAX_TERMS = 64;

interface Matches {
  /** Counts from 1. */
  term: number;
  thread: string;
  entries: number[];
  whole: boolean[];
}

/**
 * Looks terms up by reading the words of one account's entries. Its limit bounds that, and an index of everybody's
 * words would slow every append.
 */
export async function tallyTerms(sql: Sql, account: string, terms: string[], threads: Thread[]): Promise<Tally[]> {
  if (terms.length > MAX_TERMS) throw new HistoryError('bad_request', `A search holds ${MAX_TERMS} words at most.`);
  const rows = await sql.query<Matches>(
    `select term.place::integer as term, thread.id as thread,
      array_agg(entry.id) as entries, array_agg(strpos(entry.words, term.whole) > 0) as whole
    from agent_chat_threads thread
    join agent_chat_entries entry on entry.thread = thread.key
    join unnest($2::text[], $3::text[]) with ordinality as term (beginning, whole, place)
      on strpos(entry.words, term.beginning) > 0
    where thread.account = $1
    group by term.place, thread.id`,
    [
      account,
      terms.map((term) => (isUnspaced(term) ? term : ` ${term}`)),
      terms.map((term) => (isUnspaced(term) ? term : ` ${term} `)),
    ],
  );
  const byId = new Map(threads.map((thread) => [thread.id, thread]));
  const tallies = terms.map((): Tally => new Map());
  for (const { term, thread: id, entries, whole } of rows) {
    const thread = byId.get(id);
    // It was written after the threads were listed.
    if (!thread) continue;
    const points = new Uint16Array(thread.size);
    entries.forEach((entryId, index) => (points[entryId] = whole[index] ? POINTS.whole : POINTS.beginning));
    tallies[term - 1]!.set(thread, points);
  }
  return tallies;
}
