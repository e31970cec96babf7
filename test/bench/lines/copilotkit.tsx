import { useAgentContext, useFrontendTool, useHumanInTheLoop } from '@copilotkit/react-core/v2';
import * as z from 'zod';
import { searchTickets, TeamPicker, TicketTable, type Ticket } from './app.tsx';

export function useAssistant(openTicket: Ticket) {
  useAgentContext({ description: 'The open ticket', value: { ...openTicket } });
  useFrontendTool({
    name: 'search_tickets',
    description: 'Finds tickets.',
    parameters: z.object({ query: z.string() }),
    handler: ({ query }) => searchTickets(query),
    render: ({ result }) => result && <TicketTable tickets={JSON.parse(result)} />,
  });
  useHumanInTheLoop({
    name: 'pick_team',
    description: 'Asks which team should take a ticket.',
    render: ({ respond }) => respond && <TeamPicker onPick={respond} />,
  });
}
