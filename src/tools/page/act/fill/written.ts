export interface Written {
  /** Whether the page kept what was written. Asked once it has settled. */
  holds(): boolean;
  /** Puts back what was there. Absent where the page offers no way back. */
  restore?: () => unknown;
}

export interface Entry extends Partial<Written> {
  field: Element;
  value: string;
  error?: string;
  /** What the field held before the fill, and once the page had settled after it. */
  before?: unknown;
  after?: unknown;
}
