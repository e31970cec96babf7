import { useAssistantContext, useAssistantTool } from '@assistant-ui/react';
import * as z from 'zod';
import { searchTickets, TeamPicker, TicketTable, type Ticket } from './app.tsx';

export function useAssistant(openTicket: Ticket) {
  useAssistantContext({ getContext: () => JSON.stringify({ openTicket }) });
  useAssistantTool({
    toolName: 'search_tickets',
    description: 'Finds tickets.',
    parameters: z.object({ query: z.string() }),
    execute: ({ query }) => searchTickets(query),
    render: ({ result }) => result && <TicketTable tickets={result} />,
  });
  useAssistantTool({
    toolName: 'pick_team',
    type: 'human',
    description: 'Asks which team should take a ticket.',
    render: ({ result, addResult }) => !result && <TeamPicker onPick={addResult} />,
  });
}
