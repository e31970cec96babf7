import type { ReactNode } from 'react';
import { useDesk } from './desk.tsx';

/** Used on the page and in the chat alike. It reads the app's context, so both show a ticket as it is now. */
export function TicketTable({ ids }: { ids?: number[] }): ReactNode {
  const tickets = useDesk().tickets.filter(({ id }) => ids?.includes(id) ?? true);
  return (
    <table>
      <thead>
        <tr>
          <th>Ticket</th>
          <th>Team</th>
          <th>Status</th>
        </tr>
      </thead>
      <tbody>
        {tickets.map(({ id, subject, team, status }) => (
          <tr key={id}>
            <td>
              <a href={`#/tickets/${id}`}>
                #{id} {subject}
              </a>
            </td>
            <td>{team ?? '–'}</td>
            <td>
              <span className={`badge ${status}`}>{status}</span>
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
