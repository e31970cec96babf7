import { useAgentContext, useAgentTool } from 'agent-chat-element/react';
import * as z from 'zod';
import { searchTickets, TeamPicker, TicketTable, type Ticket } from './app.tsx';

export function useAssistant(openTicket: Ticket) {
  useAgentContext({ openTicket });
  useAgentTool({
    name: 'search_tickets',
    description: 'Finds tickets.',
    inputSchema: z.object({ query: z.string() }),
    execute: ({ query }) => searchTickets(query),
    render: ({ data }) => data && <TicketTable tickets={data} />,
  });
  useAgentTool({
    name: 'pick_team',
    description: 'Asks which team should take a ticket.',
    inputSchema: z.object({}),
    answerSchema: z.string(),
    render: ({ status, answer }) => status === 'question' && <TeamPicker onPick={answer} />,
  });
}
