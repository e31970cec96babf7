export const TEAMS = ['billing', 'shipping', 'products'] as const;
export type Team = (typeof TEAMS)[number];

export interface Ticket {
  id: number;
  subject: string;
  message: string;
  status: 'open' | 'solved';
  team: Team | null;
  replies: string[];
}

/** One of last year's tickets. */
export interface PastTicket {
  team: Team;
  hoursToSolve: number;
}
