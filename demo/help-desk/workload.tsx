import { useAgentTool } from 'agent-chat-element/react';
import type { ReactNode } from 'react';
import * as z from 'zod/mini';
import { API } from './desk.tsx';
import { TEAMS, type PastTicket } from './ticket.ts';

const PAGES = 5;

/** The card gets 5,000 rows, and the model three lines. */
export function useWorkloadTool(): void {
  useAgentTool({
    name: 'workload_report',
    title: 'Workload report',
    description: "Call for last year's tickets: how many each team had, and how long they took.",
    inputSchema: z.object({}),
    readOnly: true,
    async execute(_, { progress, signal }) {
      const rows: PastTicket[] = [];
      for (let page = 0; page < PAGES; page++) {
        progress(page / PAGES);
        rows.push(...(await (await fetch(`${API}/past/${page}`, { signal })).json()));
      }
      return rows;
    },
    toModel: (rows) =>
      byTeam(rows)
        .map(({ team, count, hours }) => `${team}: ${count} tickets, ${hours} hours each`)
        .join('\n'),
    render: ({ data, status, progress }) =>
      data ? (
        <Workload rows={data} />
      ) : (
        status === 'running' && <progress aria-label="Loading" value={Number(progress ?? 0)} />
      ),
  });
}

function Workload({ rows }: { rows: PastTicket[] }): ReactNode {
  return (
    <table>
      <tbody>
        {byTeam(rows).map(({ team, count, hours }) => (
          <tr key={team}>
            <th>{team}</th>
            <td>
              <meter aria-label={`Share of ${team}`} value={count} max={rows.length} />
            </td>
            <td className="amount">{count}</td>
            <td className="amount">{hours} h</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function byTeam(rows: PastTicket[]): { team: string; count: number; hours: number }[] {
  return TEAMS.map((team) => {
    const own = rows.filter((row) => row.team === team);
    return {
      team,
      count: own.length,
      hours: Math.round(own.reduce((sum, row) => sum + row.hoursToSolve, 0) / own.length),
    };
  });
}
