// Reaches a number by moves whose effects are learnt by trying them: a slider's keys, or a calendar's arrows.

export interface Course<Move> {
  goal: number;
  /** In the order in which to try them. */
  moves: Move[];
  /** Makes a move, and gives the number that it led to. */
  make(move: Move, from: number): Promise<number | undefined>;
}

const MAX_MOVES = 1500;
/** With this many moves to go, it is worth looking for a longer one. */
const FAR = 12;

/** Stops as near as it can get. Returns whether that is the goal. */
export async function steer<Move>(start: number, { goal, moves, make }: Course<Move>): Promise<boolean> {
  const steps = new Map<Move, number>();
  let now: number | undefined = start;
  for (let count = 0; now !== undefined && !isSameNumber(now, goal) && count < MAX_MOVES; count++) {
    const gap: number = goal - now;
    const missOf = (step: number): number => Math.abs(gap - step);
    const [best] = [...steps]
      .filter(([, step]) => missOf(step) < Math.abs(gap) - 1e-9)
      .sort(([, a], [, b]) => missOf(a) - missOf(b));
    const untried = moves.find((move) => !steps.has(move));
    const move = best && Math.abs(gap / best[1]) <= FAR ? best[0] : (untried ?? best?.[0]);
    if (move === undefined) break;
    const from: number = now;
    now = await make(move, from);
    steps.set(move, (now ?? from) - from);
  }
  return now !== undefined && isSameNumber(now, goal);
}

export const isSameNumber = (a: number, b: number): boolean => Math.abs(a - b) < 1e-9;
