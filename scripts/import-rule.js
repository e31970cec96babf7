// An oxlint plugin that holds who may import whom. It is JavaScript because oxlint loads it with plain Node.
import { dirname, join, relative, sep } from 'node:path';

/** For each part of `src`, the other parts that it may import. All may import `common`, and entry points anything. */
const PARTS = {
  common: [],
  policy: [],
  agent: ['policy'],
  dialects: [],
  model: ['agent', 'dialects'],
  history: ['agent'],
  tools: ['agent'],
  ui: ['agent'],
  inspector: ['agent', 'history'],
  eval: ['agent'],
  testing: ['agent'],
  react: ['agent', 'index.ts', 'element-props.ts'],
  proxy: ['policy', 'dialects'],
  'history-server': ['agent', 'history', 'policy', 'proxy'],
  indexer: ['tools'],
  vue: ['index.ts'],
  svelte: ['index.ts'],
};

/**
 * The rooms of a folder, lowest first. Each may import only those on earlier lines of its list, or itself; rooms that
 * share a line may not import each other. `*` stands for the folder's own files, except those that are named.
 */
const ROOMS = {
  'src/tools/page': ['dom', 'privacy', 'read', 'navigation', 'act look', 'intent', 'guide', '*'],
  'src/tools/site': ['content', 'read', 'search', '*'],
  'src/proxy': ['protocol', 'limits', 'log', 'settings', 'request', 'upstreams', '*', 'node', 'command'],
  'src/proxy/upstreams': ['shared', 'chat responses anthropic', '*'],
  'src/agent': [
    'model.ts live-turn.ts',
    'load-extras.ts',
    'journal',
    'store.ts',
    'view',
    'tools',
    'api.ts',
    'endpoint.ts services.ts',
    'active-run.ts policy-request.ts',
    'prompt',
    'gate',
    'loop',
    '*',
  ],
  'src/history': [
    'by-recency.ts load-extras.ts storage-prefix.ts thread-data.ts web-storage.ts',
    'search tabs transfer',
    'memory',
    'indexeddb remote',
    '*',
  ],
  'src/ui': ['base strings', 'frame markdown', 'files', 'kit', 'elements', 'panel beside-page', 'agent-chat'],
};

const ROOT = join(import.meta.dirname, '..');

/** Why one file may not import another, or nothing if it may. Both paths are from the repository's root. */
export function findBreach(importer, imported) {
  const [from, to] = [importer.split('/'), imported.split('/')];
  const depth = from.findIndex((name, index) => name !== to[index]);
  const folder = from.slice(0, depth).join('/');
  const [own, other] = [from[depth], to[depth]];
  if (folder === 'src') {
    if (own.endsWith('.ts') || other === 'common' || PARTS[own]?.includes(other)) return;
    return `src/${own} may not import src/${other}.`;
  }
  // A part's rarer code is downloaded from below, through one file that gathers it.
  if (own === 'load-extras.ts' && other.endsWith('extras.ts')) return;
  const levels = ROOMS[folder]?.map((line) => line.split(' '));
  if (!levels) return;
  const roomOf = (name) => (name.endsWith('.ts') && !levels.flat().includes(name) ? '*' : name);
  const levelOf = (name) => levels.findIndex((rooms) => rooms.includes(roomOf(name)));
  const unlisted = [own, other].find((name) => levelOf(name) < 0);
  if (unlisted) return `${folder}/${unlisted} has no place in scripts/import-rule.js.`;
  if (roomOf(own) !== roomOf(other) && levelOf(own) <= levelOf(other)) {
    return `${folder}/${own} may not import ${folder}/${other}.`;
  }
}

const rule = {
  create(context) {
    const fromRoot = (path) => relative(ROOT, path).replaceAll(sep, '/');
    const check = ({ source }) => {
      if (!source?.value?.startsWith('.')) return;
      const imported = join(dirname(context.filename), source.value);
      const message = findBreach(fromRoot(context.filename), fromRoot(imported));
      if (message) context.report({ node: source, message });
    };
    return {
      ImportDeclaration: check,
      ImportExpression: check,
      TSImportType: check,
      ExportNamedDeclaration: check,
      ExportAllDeclaration: check,
    };
  },
};

export default { meta: { name: 'layout' }, rules: { imports: rule } };
