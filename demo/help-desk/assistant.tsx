import type { Card } from 'agent-chat-element';
import { AgentChat, useAgentTool, type AgentChatElement } from 'agent-chat-element/react';
import type { ReactNode } from 'react';
import * as z from 'zod/mini';
import { API, useDesk } from './desk.tsx';
import { TicketTable } from './ticket-table.tsx';
import { TEAMS, type Ticket } from './ticket.ts';
import { useWorkloadTool } from './workload.tsx';

export function Assistant(): ReactNode {
  const { reload } = useDesk();
  useWorkloadTool();
  useAgentTool({
    name: 'pick_team',
    title: 'Which team should take it?',
    description: 'Call when a ticket must be assigned and the visitor has not said to which team.',
    inputSchema: z.object({}),
    answerSchema: z.enum(TEAMS),
    render: ({ status, answer, data }) =>
      status === 'question' ? (
        <div className="actions">
          {TEAMS.map((team) => (
            <button key={team} onClick={() => answer(team)}>
              {team}
            </button>
          ))}
        </div>
      ) : (
        data && <b>{data}</b>
      ),
  });
  return (
    <AgentChat
      id="help-desk"
      ref={attachToEvaluation}
      layout="inline"
      endpoint="/api/agent"
      greeting="Ask about the tickets, or have me work on the one that is open."
      suggestions={['List the open tickets', 'Show the workload report']}
      openapi={`${API}/openapi.yaml`}
      allow="api.site.* user.ask workload_report pick_team"
      ask="api.site.send_reply"
      renderers={{
        list_tickets: ({ data }: Card<object, Ticket[]>) => data && <TicketTable ids={data.map(({ id }) => id)} />,
      }}
      followUps={['List the open tickets', 'Show the workload report']}
      onAgentToolResult={reload}
    />
  );
}

/** Only the evaluation, which plays this page in a frame, listens for this. */
function attachToEvaluation(chat: AgentChatElement | null): void {
  if (!chat || attached.has(chat)) return;
  attached.add(chat);
  frameElement?.dispatchEvent(new CustomEvent('agent-chat-attach', { detail: chat }));
}

const attached = new WeakSet<AgentChatElement>();
