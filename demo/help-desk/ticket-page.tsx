import { useAgent, useAgentContext } from 'agent-chat-element/react';
import type { ReactNode } from 'react';
import type { Ticket } from './ticket.ts';

export function TicketPage({ ticket }: { ticket: Ticket }): ReactNode {
  // "Solve this" now needs no lookup, and no ticket number.
  useAgentContext({ openTicket: ticket });
  const { send, view } = useAgent();
  const { id, subject, message, status, team, replies } = ticket;
  return (
    <article className="card stack">
      <a href="#/">All tickets</a>
      <div className="row">
        <h2>
          #{id} {subject}
        </h2>
        <span className={`badge ${status}`}>{status}</span>
      </div>
      <p>{message}</p>
      <p className="muted">Team: {team ?? 'none yet'}</p>
      {replies.map((text, index) => (
        <p key={index}>
          <b>Sent:</b> {text}
        </p>
      ))}
      <div className="actions">
        <button
          disabled={view.status !== 'idle'}
          onClick={() => send('Draft a reply to this ticket.', { context: { tone: 'warm and brief' } })}
        >
          Draft a reply
        </button>
      </div>
    </article>
  );
}
