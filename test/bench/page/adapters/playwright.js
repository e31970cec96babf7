// Runs the script that playwright-core injects into pages, so that timing leaves out the
// protocol round trip. It depends on internals of the pinned version and skips iframe contents.
import { readFile } from 'node:fs/promises';
import { runInNewContext } from 'node:vm';
import { packagePath } from '../lib/site.js';

function create(InjectedScript) {
  const injected = new InjectedScript(window, { browserName: 'chromium', customEngines: [] });
  let text = '';
  return {
    snapshot: () => (text = injected.ariaSnapshot(document.body, { mode: 'ai' })),
    listed: () =>
      [...text.matchAll(/\[ref=(\w+)\]/g)].map(([, ref]) => injected._lastAriaSnapshotForQuery.info.get(ref).element),
  };
}

export async function playwrightScript() {
  const core = await readFile(packagePath('playwright-core/lib/coreBundle.js'), 'utf8');
  const literal = core.match(/injectedScriptSource\.ts"\(\) \{\n.*\n\s*\w+ = (.*);\n/)?.[1];
  if (!literal) throw new Error('The injected script has moved in this version of playwright-core');
  return `(() => { const module = {}; ${runInNewContext(literal)};
    window.subject = (${create})(module.exports.InjectedScript()); })()`;
}
