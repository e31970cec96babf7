import { parse, postprocess, preprocess } from 'micromark';
import { gfmTable } from 'micromark-extension-gfm-table';
import type { Entry, ThreadData } from '../../agent/journal/entries.ts';
import { readSteps, type CallRecord } from '../../agent/journal/run.ts';
import { pathOf } from '../thread-data.ts';

/** What would have a viewer run HTML or fetch an image. */
const ACTIVE = /<|!\[/g;
const LITERAL_TOKENS = new Set(['codeFenced', 'codeIndented', 'codeText', 'autolink', 'characterEscape']);
const SYNTAX = { extensions: [gfmTable(), { disable: { null: ['htmlFlow', 'htmlText'] } }] };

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
    return ['## Assistant', ...quote(entry.text).map(defuse), ...lines];
  }
  if (entry.type !== 'stop' || entry.status === 'done') return [];
  const partial = entry.partialText ? ['## Assistant', ...quote(entry.partialText).map(defuse)] : [];
  const endings = { stopped: 'Stopped.', limit: 'Reached the step limit.', error: 'Failed.' };
  return [...partial, `${endings[entry.status]} ${asLine(entry.error?.message ?? '')}`.trim()];
}

function quote(text: string): string[] {
  return text.trim() ? [`> ${text.trimEnd().replace(/\r\n?|\n/g, '\n> ')}`] : [];
}

function asText(text: string): string {
  return text
    .replace(/[\\`*[\]<>#|~&]|(?<![a-z\d])_|_(?![a-z\d])/gi, '\\$&')
    .replace(/^[ \t]+/gm, (indent) => '\u00a0'.repeat(indent.length))
    .replace(/^(\d+(?=[.)])|(?=[-+=]))/gm, '$1\\');
}

function asLine(text: string): string {
  return asText(text.replace(/\s+/g, ' ').trim());
}

/** Keeps the model's Markdown, but turns HTML and images outside code into text. */
function defuse(markdown: string): string {
  if (!markdown.match(ACTIVE)) return markdown;
  const events = postprocess(
    parse(SYNTAX)
      .document()
      .write(preprocess()(markdown, undefined, true)),
  );
  const escape = (text: string): string => text.replace(ACTIVE, (found) => (found === '<' ? '\\<' : '!\\['));
  let result = '';
  let position = 0;
  for (const [kind, { type, start, end }] of events) {
    if (kind !== 'enter' || !LITERAL_TOKENS.has(type) || start.offset < position) continue;
    result += escape(markdown.slice(position, start.offset)) + markdown.slice(start.offset, end.offset);
    position = end.offset;
  }
  return result + escape(markdown.slice(position));
}
