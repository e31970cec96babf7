import { Hono, type Context } from 'hono';
import { HTTPException } from 'hono/http-exception';
import { readFileSync } from 'node:fs';
import { TEAMS, type PastTicket, type Ticket } from '../help-desk/ticket.ts';

const DESCRIPTION = readFileSync(new URL('../help-desk/openapi.yaml', import.meta.url), 'utf8');
const SAMPLES = [
  ['Charged twice for a kettle', 'My card shows two payments of $64 for order 1038.'],
  ['Mug arrived chipped', 'The handle of the stoneware mug was broken in the box.'],
  ['Where is order 1041?', 'It was due on Monday, and the tracking has not moved since.'],
  ['Which filters fit the dripper?', 'Is it size 01 or size 02?'],
] as const;
const PAST_PAGE_SIZE = 1000;

/** The help desk's back end. Each desk has its own tickets, in memory, so that the evaluation leaves the visitor's alone. */
export function helpDeskApi(): Hono {
  const desks = new Map<string, Ticket[]>();

  function ticketsOf(c: Context): Ticket[] {
    const desk = c.req.param('desk')!;
    const sample = ([subject, message]: readonly [string, string], index: number): Ticket => ({
      id: 101 + index,
      subject,
      message,
      status: index === 3 ? 'solved' : 'open',
      team: index === 3 ? 'products' : null,
      replies: [],
    });
    if (!desks.has(desk)) desks.set(desk, SAMPLES.map(sample));
    return desks.get(desk)!;
  }

  function ticketOf(c: Context): Ticket {
    const ticket = ticketsOf(c).find(({ id }) => String(id) === c.req.param('id'));
    if (!ticket) throw new HTTPException(404, { message: 'There is no such ticket.' });
    return ticket;
  }

  return new Hono()
    .use(async (c, next) => {
      // A real site makes a token for each session. The widget finds it in the page's <meta>.
      if (c.req.method !== 'GET' && c.req.header('x-csrf-token') !== 'demo') return c.text('No CSRF token.', 403);
      await next();
    })
    .get('/:desk/openapi.yaml', (c) => c.text(DESCRIPTION))
    .get('/:desk/tickets', (c) =>
      c.json(ticketsOf(c).filter(({ status }) => status === (c.req.query('status') ?? status))),
    )
    .delete('/:desk/tickets/:id', (c) => {
      ticketsOf(c).splice(ticketsOf(c).indexOf(ticketOf(c)), 1);
      return c.body(null, 204);
    })
    .post('/:desk/tickets/:id/solve', (c) => c.json(Object.assign(ticketOf(c), { status: 'solved' })))
    .put('/:desk/tickets/:id/team/:team', (c) => {
      const team = TEAMS.find((name) => name === c.req.param('team'));
      return team ? c.json(Object.assign(ticketOf(c), { team })) : c.text('There is no such team.', 400);
    })
    .post('/:desk/tickets/:id/replies', async (c) => {
      ticketOf(c).replies.push(String((await c.req.json()).text));
      return c.json(ticketOf(c));
    })
    .get('/:desk/past/:page', (c) => {
      const first = Number(c.req.param('page')) * PAST_PAGE_SIZE;
      return c.json(Array.from({ length: PAST_PAGE_SIZE }, (_, index) => pastTicket(first + index)));
    });
}

/** Made-up, and the same every time. */
function pastTicket(number: number): PastTicket {
  const team = number % 10 < 5 ? 'shipping' : number % 10 < 8 ? 'billing' : 'products';
  return { team, hoursToSolve: 1 + ((number * 7) % (team === 'shipping' ? 47 : 19)) };
}
