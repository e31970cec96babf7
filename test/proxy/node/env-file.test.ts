import assert from 'node:assert/strict';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, describe, test } from 'node:test';
import { readEnvFiles } from '../../../src/proxy/node/env-file.ts';

describe('.env', () => {
  const folder = mkdtempSync(join(tmpdir(), 'env-'));
  after(() => rmSync(folder, { recursive: true }));
  const read = (content) => {
    writeFileSync(join(folder, '.env'), content);
    return readEnvFiles(join(folder, '.env'));
  };
  const clean = 'AGENT_CHAT_MODEL=m:1\nAGENT_CHAT_API_KEY=a=b\n';

  for (const [name, content] of Object.entries({
    'a byte-order mark': `\uFEFF${clean}`,
    'UTF-16, as PowerShell writes it': Buffer.from(`\uFEFF${clean}`, 'utf16le'),
    'a comment in Windows-1252': Buffer.from(`# Café Müller\n${clean}`, 'latin1'),
    'Windows line ends': clean.replaceAll('\n', '\r\n'),
    'no last line end': clean.trim(),
    'spaces and lower case': '  agent_chat_model = m:1 \n\tAGENT_CHAT_API_KEY=a=b',
    'export, quotes and comments': `# one\nexport AGENT_CHAT_MODEL="m:1" # two\n\nAGENT_CHAT_API_KEY='a=b'\n# AGENT_CHAT_X=1`,
    'a stray line': `My settings\n${clean}`,
  })) {
    test(`is read with ${name}`, () => {
      assert.deepEqual(read(content), { AGENT_CHAT_MODEL: 'm:1', AGENT_CHAT_API_KEY: 'a=b' });
    });
  }

  test('a later file wins, may use what an earlier one set, and need not exist', () => {
    read('HOST_NAME=a.test\nAGENT_CHAT_ORIGINS=b.test');
    writeFileSync(join(folder, '.env.local'), 'AGENT_CHAT_ORIGINS=www.${HOST_NAME}');
    const paths = ['.env', '.env.local', '.env.absent'].map((name) => join(folder, name));
    assert.equal(readEnvFiles(...paths).AGENT_CHAT_ORIGINS, 'www.a.test');
  });

  test('names the cause when it cannot be read, and never shows a value', () => {
    assert.throws(() => read('\nAGENT_CHAT_API_KEY secret'), /^(?!.*secret).*Line 2/);
  });
});
