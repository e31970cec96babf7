import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { it } from 'node:test';

const pages = ['README.md', ...readdirSync('docs').map((file) => join('docs', file))]
  .filter((path) => path.endsWith('.md'))
  .map((path) => ({ path, text: readFileSync(path, 'utf8') }));

it('type-checks every TypeScript example in the docs', (t) => {
  mkdirSync('.cache', { recursive: true });
  const folder = mkdtempSync(resolve('.cache', 'examples-'));
  t.after(() => rmSync(folder, { recursive: true }));
  for (const { path, text } of pages) {
    for (const { 1: extension, 2: code, index } of text.matchAll(/^```(tsx?)\r?\n(.*?)^```/gms)) {
      const line = text.slice(0, index).split('\n').length;
      writeFileSync(join(folder, `${basename(path, '.md')}-${line}.${extension}`), `${code}\nexport {};`);
    }
  }
  assert.ok(readdirSync(folder).length > 10);
  const config = { extends: resolve('tsconfig.json'), compilerOptions: { noUnusedLocals: false }, include: ['.'] };
  writeFileSync(join(folder, 'tsconfig.json'), JSON.stringify(config));
  const { status, stdout } = spawnSync(process.execPath, ['node_modules/typescript/bin/tsc', '-p', folder], {
    encoding: 'utf8',
  });
  assert.equal(status, 0, stdout);
});

it('links only to files that exist', () => {
  const broken = pages.flatMap(({ path, text }) =>
    [...text.replace(/```.*?```|`.*?`/gs, '').matchAll(/]\((?!https?:|#)([^)#]+)/g)]
      .filter(([, target]) => !existsSync(join(dirname(path), target)))
      .map(([, target]) => `${path}: ${target}`),
  );
  assert.deepEqual(broken, []);
});
