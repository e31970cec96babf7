import { clip } from '../../common/clip.ts';
import { LEFT_OUT_TOOL } from '../../policy/left-out-definition.ts';
import type { ActiveRun } from '../active-run.ts';
import { ToolError, type Tool } from '../tools/tool.ts';
import { contributionsOf, type Contribution } from './context.ts';

const MAX_PART_LENGTH = 24_000;
const MAX_LINE_LENGTH = 1000;

export function leftOutTool(active: ActiveRun): Tool<{ id: string; from?: number; find?: string }> {
  return {
    ...LEFT_OUT_TOOL,
    readOnly: true,
    async execute({ id, from = 0, find }) {
      const part = await findContribution(active, id);
      if (!part) throw new ToolError('invalid_arguments', `Nothing has the id "${id}". Use one that you were given.`);
      if (part.kind !== 'text') return `${JSON.stringify(part.name)} is now attached to the visitor's latest message.`;
      // About an eighth of the budget in English, so that reading one part does not push out the last.
      const length = Math.min(MAX_PART_LENGTH, Math.ceil(active.contextBudget / 2));
      const { text, next } = find ? linesWith(part.data, find, from, length) : partOf(part.data, from, length);
      const rest = next < part.data.length ? `There is more: call again with from ${next}.` : 'That is the end.';
      return `${text}\n[${rest}]`;
    },
  };
}

/** The pictures and PDFs that the model has asked for in this run. A result can only hold text. */
export async function recalledMedia(active: ActiveRun): Promise<Contribution[]> {
  const ids = active.journal
    .run!.steps.flatMap(({ calls }) => calls)
    .filter(({ call, result }) => call.name === LEFT_OUT_TOOL.name && result && !result.error)
    .map((record) => (JSON.parse(record.arguments) as { id: string }).id);
  const parts = await Promise.all([...new Set(ids)].map((id) => findContribution(active, id)));
  return parts.flatMap((part) => (part && part.kind !== 'text' ? part : []));
}

async function findContribution({ services, journal }: ActiveRun, id: string): Promise<Contribution | undefined> {
  const entryId = parseInt(id);
  // A message that the visitor has replaced is no longer theirs to read.
  if (!(entryId >= 0) || journal.offPath.some((entry) => entry.id === entryId)) return;
  const [entry] = await services.records.entries(journal.thread.id, entryId, entryId + 1);
  return entry?.type === 'user' ? contributionsOf(entry).find((part) => part.id === id) : undefined;
}

function partOf(whole: string, from: number, length: number): { text: string; next: number } {
  const text = clip(whole.slice(from), length);
  return { text, next: from + text.length };
}

function linesWith(whole: string, wanted: string, from: number, length: number): { text: string; next: number } {
  let text = '';
  let next = from;
  for (const line of whole.slice(from).split('\n')) {
    if (text.length >= length) break;
    const at = line.toLowerCase().indexOf(wanted.toLowerCase());
    const start = line.length > MAX_LINE_LENGTH ? Math.max(0, at - MAX_LINE_LENGTH / 2) : 0;
    if (at >= 0) text += `[at ${next + start}] ${clip(line.slice(start), MAX_LINE_LENGTH)}\n`;
    next += line.length + 1;
  }
  return { text: text || 'No line contains that.', next };
}
