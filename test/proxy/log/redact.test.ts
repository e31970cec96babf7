import assert from 'node:assert/strict';
import { test } from 'node:test';
import { raw, refuse, setUp, user } from '../support/harness.ts';

test('the log has usage but no message text, even where the upstream quotes it', async (t) => {
  const message = `Field 'content' is wrong: input 'Hunter2', near my password is Hunter2\\nand so on`;
  const { outcome, logs } = await setUp(t, {}, [
    [{ text: 'Hunter2?' }],
    refuse(400, { error: { message } }),
    raw('data: Hunter2\n\n'),
  ]);
  for (let count = 0; count < 3; count++) await outcome({ messages: [user('So my password is Hunter2\nand so on.')] });
  assert.deepEqual(logs[0].usage, { inputTokens: 100, outputTokens: 20 });
  assert.match(logs[1].cause, /Field 'content' is wrong/);
  assert.doesNotMatch(JSON.stringify(logs), /Hunter2|password/);
});

test('message text stays out of the log when it is quoted in part, or has no spaces', async (t) => {
  const { outcome, logs, upstream } = await setUp(t);
  for (const [said, quoted] of [
    ['Hunter2 unlocks everything I own', "input_value='Hunter2 unlocks everything...own'"],
    ['Hunter2, Berlin, 1990 and more', '{"content":"Hunter2,Berlin,1990'],
    ['我的密码是猎人二号请保密', '我的密码是猎人'],
  ]) {
    upstream.turns.push(refuse(400, { error: { message: `Not accepted: ${quoted}` } }));
    await outcome({ messages: [user(said)] });
    assert.match(logs.at(-1).cause, /^400 Not accepted: /);
    assert.doesNotMatch(logs.at(-1).cause, /Hunter2|密码/);
  }
});

test('one word of the conversation is struck, however the provider writes it', async (t) => {
  const { outcome, logs, upstream } = await setUp(t);
  for (const [said, echoed] of [
    ['My password is sunshine', 'sunshine'],
    ['My password is $Tr0ub4dor&3!', '$Tr0ub4dor&3!'],
    ['My password is Hunter2', 'value=HUNTER2'],
    ['Card 4111 1111 1111 1111', '4111111111111111'],
    ['Card 4111111111111111', '4111-1111-1111-1111'],
    ['Card 4111111111111111', '4111********1111'],
    ['The code is 737', '737'],
    ['비밀번호는 하늘바다입니다', '하늘바다'],
    ['비밀번호는 하늘', '\\ud558\\ub298'],
    ['Mot de passe: été', '%C3%A9t%C3%A9'],
  ]) {
    upstream.turns.push(refuse(400, { error: { message: `The token ${echoed} is rejected` } }));
    await outcome({ messages: [user(said)] });
    assert.equal(logs.at(-1).cause, '400 The token … is rejected');
  }
});
