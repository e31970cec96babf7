import assert from 'node:assert/strict';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { readSettings } from '../../demo/model/settings.ts';

const sourceOf = (model) => readSettings({ AGENT_CHAT_LOCAL_MODEL: model }).source;

test('a file on the hub can be named as people copy it', () => {
  const url = 'https://huggingface.co/Owner/Repo/resolve/main/q4/Tiny.gguf';
  for (const model of [
    ' hf:Owner/Repo/q4/Tiny.gguf\r',
    'huggingface.co/Owner/Repo/blob/main/q4/Tiny.gguf',
    'HTTPS://HF.co/Owner/Repo/resolve/main/q4/Tiny.gguf?download=true',
  ]) {
    assert.deepEqual(sourceOf(model), { kind: 'gguf', name: 'Tiny', url });
  }
});

test('a path may start at the home folder', () => {
  assert.equal(sourceOf('~/tiny.gguf').path, join(homedir(), 'tiny.gguf'));
});

test('an empty setting is no setting', () => {
  const empty = { AGENT_CHAT_LOCAL_MODEL: ' ', AGENT_CHAT_LOCAL_THREADS: '' };
  assert.deepEqual(readSettings(empty), readSettings({}));
});

test('a bad setting is named', () => {
  assert.throws(() => sourceOf('hf:Owner/Repo'), /AGENT_CHAT_LOCAL_MODEL is "hf:Owner\/Repo"/);
  assert.throws(() => sourceOf('https://example.com/a/b.gguf'), /on huggingface\.co/);
  assert.throws(() => readSettings({ AGENT_CHAT_LOCAL_THREADS: 'all' }), /_LOCAL_THREADS/);
});
