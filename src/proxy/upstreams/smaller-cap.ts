/** Less than this leaves no room for a useful reply, so the conversation has to be shortened instead. */
const MIN_CAP = 512;

/** Groq counts the cap against its tokens a minute, before it has written any. */
const OVER_ALLOWANCE = /Limit (\d+), Requested (\d+)/;
/** A model that cannot write that much, or whose context does not hold the prompt and the cap together. */
const CAP_TOO_HIGH =
  /max_\w*tokens.{0,80}(too large|less than|at most|maximum|range|exceeds| > )|(\+|and|fewer) .?max_\w*tokens|\d in the (completion|output)|requested \d+ output tokens/i;

/** The output cap to try next, if a refusal says that `cap` was to blame. */
export function smallerCap(complaint: string, cap: number): number | undefined {
  const [, allowed, requested] = OVER_ALLOWANCE.exec(complaint) ?? [];
  if (!allowed && !CAP_TOO_HIGH.test(complaint)) return undefined;
  const excess = allowed ? Number(requested) - Number(allowed) : 0;
  const next = Math.min(cap >> 1, cap - excess);
  return next >= MIN_CAP ? next : undefined;
}
