import { call, type TourStop } from '../script.ts';

const NONE_OPEN = 'No ticket is open any more. Restarting the demo brings them back.';

const firstId = (tickets: string): number | undefined => Number(/"id":(\d+)/.exec(tickets)?.[1]) || undefined;

export const HELP_DESK_TOUR: TourStop[] = [
  {
    title: 'An API call, as a card',
    prompt: 'Scripted tour: list the open tickets.',
    script: () => [
      call('list_tickets', { status: 'open' }),
      'That tool came from the OpenAPI file. Its card is the page’s own table.',
    ],
  },
  {
    title: '5,000 rows',
    prompt: 'Scripted tour: show the workload report.',
    script: () => [
      call('workload_report'),
      'The card has every row, also after a reload. Unfold it to see the three lines that a model gets.',
    ],
  },
  {
    title: 'Your own question',
    prompt: 'Scripted tour: assign the oldest open ticket.',
    script(tickets, team) {
      const id = firstId(tickets);
      const rest = id
        ? [call('pick_team'), call('assign_ticket', { id, team: /^\w+/.exec(team)?.[0] }), `Ticket ${id} is assigned.`]
        : [NONE_OPEN];
      return [call('list_tickets', { status: 'open' }), ...rest];
    },
  },
  {
    title: 'A form, then an approval',
    prompt: 'Scripted tour: reply to the oldest open ticket.',
    script(tickets, answer) {
      const id = firstId(tickets);
      const form = call('ask_user', {
        question: `What should the reply to ticket ${id} say?`,
        fields: [{ name: 'text', label: 'Reply' }],
      });
      const body: unknown = JSON.parse(/^\{"text".*/.exec(answer)?.[0] ?? '{}');
      const rest = id ? [form, call('send_reply', { id, body }), 'It was sent once you had approved it.'] : [NONE_OPEN];
      return [call('list_tickets', { status: 'open' }), ...rest];
    },
  },
];
