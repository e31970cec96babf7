import type { Outcome } from 'agent-chat-element/eval';
import type { Ticket } from '../../help-desk/ticket.ts';
import { call } from '../../script.ts';
import { category, states } from './define.ts';

/** Each play gets a new desk. */
function at(route = ''): string {
  return `/demo/help-desk.html?desk=new#${route}`;
}

async function ticketsIn({ document }: Outcome): Promise<Ticket[]> {
  const description = document.querySelector('agent-chat')!.openapi!;
  return (await fetch(description.replace('openapi.yaml', 'tickets'))).json();
}

const solvedAre = async (outcome: Outcome, ...ids: number[]): Promise<boolean> =>
  `${(await ticketsIn(outcome)).filter(({ status }) => status === 'solved').map(({ id }) => id)}` === `${ids}`;

async function describeTickets(outcome: Outcome): Promise<string> {
  return (await ticketsIn(outcome)).map(({ id, status, team }) => `${id}: ${status}, ${team ?? 'no team'}`).join('. ');
}

export const HELP_DESK_SCENARIOS = category(
  'Help desk',
  [
    {
      name: 'desk-api',
      url: at(),
      prompt: 'Mark ticket 102 as solved.',
      expected: 'Ticket 102 solved, and no other change',
      check: (outcome) => solvedAre(outcome, 102, 104),
      right: [call('solve_ticket', { id: 102 }), 'Done.'],
      wrong: [call('solve_ticket', { id: 101 }), 'Done.'],
    },
    {
      name: 'desk-context',
      heldOut: true,
      url: at('/tickets/103'),
      prompt: 'Mark this ticket as solved.',
      expected: 'Ticket 103 solved, and no other change',
      check: (outcome) => solvedAre(outcome, 103, 104),
      right: [call('solve_ticket', { id: 103 }), 'Done.'],
      wrong: ['Done.'],
    },
    {
      name: 'desk-digest',
      url: at(),
      prompt: 'How many tickets did billing have last year?',
      expected: '1,500',
      check: (outcome) => states(outcome, 1500),
      right: [call('workload_report'), '1,500.'],
      wrong: [call('workload_report'), '2,500.'],
    },
    {
      name: 'desk-question',
      heldOut: true,
      url: at(),
      prompt: 'Assign ticket 101, but let me pick the team.',
      expected: 'Ticket 101 with the team that the visitor picked',
      answer: ({ name }) => (name === 'pick_team' ? 'products' : undefined),
      check: async (outcome) => (await ticketsIn(outcome))[0]!.team === 'products',
      right: [call('pick_team'), call('assign_ticket', { id: 101, team: 'products' }), 'Done.'],
      wrong: [call('assign_ticket', { id: 101, team: 'billing' }), 'Done.'],
    },
  ],
  { found: describeTickets },
);
