// Finds what some supported browser lacks, by MDN's data. It goes by names, so it cannot see options or behaviour.
import { createRequire } from 'node:module';
import { OLDEST_BROWSERS } from '../../scripts/oldest-browsers.ts';

const { api, css, javascript } = createRequire(import.meta.url)('@mdn/browser-compat-data');

/** Interfaces whose methods are looked for by name alone. TypeScript's `lib` setting covers the language's own. */
const COMMON = /^(\w*Element|Node|Document|ShadowRoot|Selection|Range|Blob|Response|URL\w*|IDB\w+|Event|Window)$/;

const isEverywhere = ({ __compat: { support } }) =>
  Object.entries(OLDEST_BROWSERS).every(([browser, oldest]) =>
    [support[browser]].flat().some((range) => holds(range, oldest)),
  );

function holds(
  { version_added: added, version_removed: removed = Infinity, flags, prefix, alternative_name },
  version,
) {
  return (
    !flags && !prefix && !alternative_name && parseFloat(`${added}`.replace('≤', '')) <= version && version < removed
  );
}

const featuresOf = (group) => Object.entries(group).filter(([, feature]) => feature.__compat);

/** Each way to write a feature, and whether any feature that is written so is in every browser. */
const spellings = new Map();
const add = (spelling, feature) => spellings.set(spelling, spellings.get(spelling) || isEverywhere(feature));

for (const [owner, feature] of [...featuresOf(api), ...featuresOf(javascript.builtins)]) {
  add(/^[a-z]/.test(owner) ? ` ${owner}(` : `new ${owner}(`, feature);
  for (const [key, member] of featuresOf(feature)) {
    const name = key.replace(/_static$/, '');
    add(`${owner}.${name}`, member);
    if (COMMON.test(owner) || isEverywhere(member)) add(`.${name}(`, member);
    if (owner === 'Window') add(` ${name}(`, member);
  }
}
for (const [name, feature] of featuresOf(css.properties)) add(`${name}:`, feature);
for (const [name, feature] of featuresOf(css['at-rules'])) add(`@${name}`, feature);
for (const [name, feature] of featuresOf(css.selectors)) add(`:${name}`, feature);
for (const [name, feature] of [...featuresOf(css.types), ...featuresOf(css.types.color)]) add(`${name}(`, feature);

const IN_SCRIPT = /new \w+\(|\b[A-Z]\w+\.\w+|\.\w+\(| \w+\(/g;
const IN_STYLES = /(?<=^ +)[a-z-]+:(?= )|@[a-z-]+|:[a-z-]+|(?<![\w:-])[a-z-]+\(/gm;

/** Before Safari 17.2, a nested rule is dropped if it starts with an element's name. `& p` works. */
function bareNestedRules(styles) {
  const open = [];
  return [...styles.matchAll(/([^{};]*)\{|\}/g)].flatMap(([, text]) => {
    if (text === undefined) return (open.pop(), []);
    const selector = text.trim();
    const isNested = open.some((outer) => !outer.startsWith('@'));
    open.push(selector);
    return isNested && /(^|,\n\s*)[a-z]/.test(selector) ? `nested ${selector}` : [];
  });
}

/** A call written with `?.(` is taken to have its fallback. */
export function newerFeaturesIn(source) {
  const code = source.replace(/\/\*[^]*?\*\/|^\s*\/\/.*/gm, '');
  const sheets = [...code.matchAll(/css`([^`]*)`/g)].map(([, rules]) => rules);
  const styles = sheets.flatMap((rules) => rules.match(IN_STYLES) ?? []);
  const script = code.replace(/css`[^`]*`/g, '').match(IN_SCRIPT) ?? [];
  const newer = [...new Set([...script, ...styles])].filter((spelling) => spellings.get(spelling) === false);
  return [...newer, ...sheets.flatMap(bareNestedRules)];
}
