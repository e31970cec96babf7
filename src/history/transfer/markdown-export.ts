import { defuse } from './inert-markdown.ts';
import type { Entry, ThreadData } from '../../agent/journal/entries.ts';
import { readSteps, type CallRecord } from '../../agent/journal/run.ts';
import { pathOf } from '../thread-data.ts';

/** The branch in use, for people to read. Each message is quoted, so that none can pass for another or swallow the next. */
export function threadToMarkdown(data: ThreadData): string {
  const path = pathOf(data);
  const callsOf = new Map(readSteps(path).map(({ turn, calls }) => [turn.id, calls]));
  const blocks = path.flatMap((entry) => entryToBlocks(entry, callsOf.get(entry.id) ?? []));
  return `${[`# ${asLine(data.thread.title) || 'Untitled'}`, ...blocks].join('\n\n')}\n`;
}

function entryToBlocks(entry: Entry, calls: CallRecord[]): string[] {
  if (entry.type === 'user') {
    const attachments = entry.attachments?.map(({ name }) => `- Attached: ${asLine(name)}`) ?? [];
    return ['## You', ...quote(asText(entry.text).replace(/(?<=\S)\r?\n(?=.)/g, '  \n')), ...attachments];
  }
  if (entry.type === 'turn') {
    const lines = calls.map(({ call, result }) => {
      const summary = result?.summary ? `: ${asLine(result.summary)}` : '';
      return `- Tool ${asLine(call.name)} (${asLine(result ? (result.error ?? 'done') : 'unfinished')})${summary}`;
    });
    return ['## Assistant', ...quoteReply(entry.text), ...lines];
  }
  if (entry.type !== 'stop' || entry.status === 'done') return [];
  const partial = entry.partialText ? ['## Assistant', ...quoteReply(entry.partialText)] : [];
  const endings = { stopped: 'Stopped.', limit: 'Reached the step limit.', error: 'Failed.' };
  return [...partial, `${endings[entry.status]} ${asLine(entry.error?.message ?? '')}`.trim()];
}

function quote(text: string): string[] {
  return text.trim() ? [`> ${text.trimEnd().replace(/\r\n?|\n/g, '\n> ')}`] : [];
}

/** Keeps the model's formatting where that is safe, and otherwise shows the reply as it was written, as code. */
function quoteReply(text: string): string[] {
  const fence = '`'.repeat((text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 2) + 1);
  return quote(text).map((quoted) => defuse(quoted) ?? quote(`${fence}\n${text}\n${fence}`)[0]!);
}

function asText(text: string): string {
  return (
    text
      .replace(/[\\`*[\]>#|~&]|(?<![a-z\d])_|_(?![a-z\d])/gi, '\\$&')
      // A bare web address would swallow a backslash in front of this one.
      .replaceAll('<', '&lt;')
      .replace(/^[ \t]+/gm, (indent) => '\u00a0'.repeat(indent.length))
      .replace(/^(\d+(?=[.)])|(?=[-+=]))/gm, '$1\\')
  );
}

function asLine(text: string): string {
  return asText(text.replace(/\s+/g, ' ').trim());
}
