// What the application has anyway, whichever library it uses.
export interface Ticket {
  id: number;
  subject: string;
}

export declare function searchTickets(query: string): Promise<Ticket[]>;
export declare function TicketTable(props: { tickets: Ticket[] }): React.ReactNode;
export declare function TeamPicker(props: { onPick(team: string): void }): React.ReactNode;
