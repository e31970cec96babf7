import { createContext, use, useCallback, useEffect, useState, useSyncExternalStore, type ReactNode } from 'react';
import type { Ticket } from './ticket.ts';

/** The evaluation asks for a new desk, and so leaves the visitor's tickets alone. */
export const API = `/api/desks/${location.search === '?desk=new' ? crypto.randomUUID() : 'demo'}`;

interface Desk {
  tickets: Ticket[];
  reload(): Promise<void>;
}

const DeskContext = createContext<Desk>(undefined!);

export function DeskProvider({ children }: { children: ReactNode }): ReactNode {
  const [tickets, setTickets] = useState<Ticket[]>([]);
  const reload = useCallback(async () => setTickets(await (await fetch(`${API}/tickets`)).json()), []);
  useEffect(() => {
    void reload();
    // Another tab may have changed them.
    addEventListener('focus', reload);
    return () => removeEventListener('focus', reload);
  }, [reload]);
  return <DeskContext value={{ tickets, reload }}>{children}</DeskContext>;
}

export function useDesk(): Desk {
  return use(DeskContext);
}

/** The id in `#/tickets/101`, which is all the routing that this needs. */
export function useOpenTicketId(): number | undefined {
  const hash = useSyncExternalStore(
    (onChange) => (addEventListener('hashchange', onChange), () => removeEventListener('hashchange', onChange)),
    () => location.hash,
  );
  return Number(hash.split('/')[2]) || undefined;
}
