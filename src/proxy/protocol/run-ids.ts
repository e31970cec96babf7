import { RUN_HEADER } from '../../policy/wire.ts';

const ID = /^[\w-]{1,64}$/;
const TRACEPARENT = /^00-(?!0{32})[\da-f]{32}-(?!0{16})[\da-f]{16}-[\da-f]{2}$/;

/** What a request says of the run that it belongs to. Anyone can send any, so they decide nothing. */
export interface ClaimedRun {
  runId?: string;
  threadId?: string;
  traceparent?: string;
}

/** A value that does not have an id's form is dropped, so that no other text gets into a log or a span this way. */
export function readRunIds(headers: Headers): ClaimedRun {
  const names = new URLSearchParams(headers.get(RUN_HEADER) ?? '');
  return {
    runId: names.get('runId')?.match(ID)?.[0],
    threadId: names.get('threadId')?.match(ID)?.[0],
    traceparent: headers.get('traceparent')?.match(TRACEPARENT)?.[0],
  };
}
