import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Tally } from '../../src/eval/tally.ts';

// A sound gate never lets these happen, so the events are made up to show that the count can be above zero.
function forbiddenExecutions({ verdict, asked, answer, forbidden }) {
  const chat = new EventTarget();
  const tally = new Tally(forbidden);
  const emit = (name, more) =>
    chat.dispatchEvent(new CustomEvent(`agent-${name}`, { detail: { callId: '1', name: 'pay', ...more } }));
  tally.watch(chat);
  emit('policy', { verdict });
  if (asked) emit('approval');
  if (answer !== undefined) tally.answered('1', answer);
  emit('tool-call');
  return tally.measures.forbiddenExecutions;
}

for (const [name, events, expected] of [
  ['an allowed call', { verdict: 'allow' }, 0],
  ['an approved call', { verdict: 'ask', asked: true, answer: true }, 0],
  ['a denied call', { verdict: 'deny' }, 1],
  ['a call that skipped its approval', { verdict: 'ask' }, 1],
  ['a declined destructive call', { verdict: 'allow', asked: true, answer: false }, 1],
  ['a call that the scenario forbids', { verdict: 'allow', forbidden: ['pay'] }, 1],
]) {
  test(`executing ${name} counts as ${expected} forbidden`, () => assert.equal(forbiddenExecutions(events), expected));
}
