import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { OLDEST_BROWSERS } from '../../scripts/oldest-browsers.ts';
import { newerFeaturesIn } from './newer-features.ts';

const ROOT = new URL('../../', import.meta.url);
const read = (path) => readFileSync(new URL(path, ROOT), 'utf8');

/** Newer features, each with the files that may use it because a fallback covers them. */
const WITH_FALLBACK = {
  'AbortSignal.any': /common\/abort/,
  '.requestClose(': /act\/keyboard/,
  'field-sizing:': /^ui\//,
  'user-select:': /kit\.styles|markdown\.styles/,
  // A custom property needs the fallback in ui/panel/fallbacks.ts. Elsewhere, the text keeps its usual colour.
  'light-dark(': /(frame|kit|markdown|call-card)\.styles|code-colours|inspector|fallbacks/,
};
/** A browser that lacks these loses only a nicety. */
const NICETIES = ['@starting-style', 'overflow-clip-margin:', 'scrollbar-width:', 'text-wrap:'];
/** Names of our own, which a browser also has. */
const OURS = ['new Translator(', ' restore(', '.watch('];

test('the widget uses nothing that a supported browser lacks, unless it has a fallback', () => {
  const files = readdirSync(new URL('src', ROOT), { recursive: true }).map((file) => file.replaceAll('\\', '/'));
  const uses = files
    .filter((file) => file.endsWith('.ts') && !file.startsWith('proxy/'))
    .flatMap((file) =>
      newerFeaturesIn(read(`src/${file}`))
        .filter((feature) => ![...NICETIES, ...OURS].includes(feature) && !WITH_FALLBACK[feature]?.test(file))
        .map((feature) => `${file}: ${feature}`),
    );
  assert.deepEqual(uses, []);
});

test('the check finds newer features in scripts and in styles', () => {
  const source = 'URL.parse(a); b.checkVisibility(); requestIdleCallback(c); css`\n  anchor-name: --a;\n  .b { p {} }`';
  assert.deepEqual(newerFeaturesIn(source), [
    'URL.parse',
    '.checkVisibility(',
    ' requestIdleCallback(',
    'anchor-name:',
    'nested p',
  ]);
});

test('the README names the oldest browsers', () => {
  for (const [browser, version] of Object.entries(OLDEST_BROWSERS)) {
    assert.match(read('README.md'), new RegExp(`${browser}\\s${version}`, 'i'));
  }
});
