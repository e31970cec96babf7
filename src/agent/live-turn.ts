/** The turn that is streaming. It is kept in memory, and becomes an entry when it ends. */
export interface LiveTurn {
  /** The entry that it will follow. */
  parent: number | null;
  text: string;
  reasoning: string;
  calls: { id: string; name: string; arguments: string; running: boolean }[];
  /** When a failed request will be sent again. */
  retryAt?: number;
}
