import { useAgent } from 'agent-chat-element/react';
import { StrictMode, type ReactNode } from 'react';
import { createRoot } from 'react-dom/client';
import { Assistant } from './assistant.tsx';
import { DeskProvider, useDesk, useOpenTicketId } from './desk.tsx';
import { TicketPage } from './ticket-page.tsx';
import { TicketTable } from './ticket-table.tsx';
import { HELP_DESK_TOUR } from './tour-stops.ts';

function App(): ReactNode {
  const openId = useOpenTicketId();
  const ticket = useDesk().tickets.find(({ id }) => id === openId);
  return (
    <div className="desk">
      <main>
        <div className="row">
          <h1>Help desk</h1>
          <a href="/">Back to the shop</a>
        </div>
        {ticket ? (
          <TicketPage ticket={ticket} />
        ) : (
          <div className="card scroller">
            <TicketTable />
          </div>
        )}
        <Tour />
      </main>
      <div>
        <Assistant />
      </div>
    </div>
  );
}

function Tour(): ReactNode {
  const { send, view } = useAgent();
  return (
    <section className="card stack">
      <h2>Scripted tour</h2>
      <p className="muted">
        A script plays these, not a model. The tools and the back end are real. What you type goes to the model.
      </p>
      <div className="actions">
        {HELP_DESK_TOUR.map(({ title, prompt }) => (
          <button key={title} disabled={view.status !== 'idle'} onClick={() => send(prompt)}>
            {title}
          </button>
        ))}
      </div>
    </section>
  );
}

createRoot(document.getElementById('app')!).render(
  <StrictMode>
    <DeskProvider>
      <App />
    </DeskProvider>
  </StrictMode>,
);
