// Generates custom-elements.json from the element's source, and docs/reference.md from that. `--check` only compares.
import { readFileSync, writeFileSync } from 'node:fs';
import * as analyzer from '@custom-elements-manifest/analyzer';
import type { ClassMember, CustomElement, CustomElementDeclaration, Package } from 'custom-elements-manifest/schema.js';

const ROOT = new URL('../', import.meta.url);
const SOURCES = ['src/ui/agent-chat/agent-options-element.ts', 'src/ui/agent-chat/agent-chat.ts'];

// The analyzer's typings leave out both of its exports.
const { create, ts } = analyzer as unknown as {
  create(input: { modules: unknown[] }): Package;
  ts: { createSourceFile(...args: [string, string, number, boolean]): unknown; ScriptTarget: { Latest: number } };
};

type ElementClass = CustomElementDeclaration & CustomElement;

interface Documented {
  name: string;
  description?: string;
}

function analyse(): Package {
  const modules = SOURCES.map((path) => ts.createSourceFile(path, read(path), ts.ScriptTarget.Latest, true));
  const manifest = create({ modules });
  const element = findElement(manifest);
  // What has no comment is Lit's life cycle or the element's own business.
  element.members = element.members?.filter(({ name, description }) => description && !name.startsWith('#'));
  // A site imports the package's entry, whichever files the class is written in.
  const path = 'dist/lib/index.js';
  const declaration = { name: element.name, module: path };
  const published = JSON.stringify(element, (key, value) => (key === 'inheritedFrom' ? undefined : value));
  return {
    schemaVersion: manifest.schemaVersion,
    modules: [
      {
        kind: 'javascript-module',
        path,
        declarations: [{ ...JSON.parse(published), superclass: { name: 'ReactiveElement', package: 'lit' } }],
        exports: [
          { kind: 'js', name: element.name, declaration },
          { kind: 'custom-element-definition', name: element.tagName!, declaration },
        ],
      },
    ],
  };
}

function findElement({ modules }: Package): ElementClass {
  const declarations = modules.flatMap((module) => module.declarations ?? []);
  return declarations.find((declaration) => 'tagName' in declaration) as ElementClass;
}

function toMarkdown(element: ElementClass): string {
  const { attributes, members = [], events, slots, cssParts, cssProperties } = element;
  const fields = members.filter((member) => member.kind === 'field');
  const methods = members.filter((member) => member.kind === 'method');
  return [
    `# \`<${element.tagName}>\` reference`,
    `${element.description} \`npm run reference\` generates this page from the source.`,
    section('Attributes', attributes, { Type: ({ type }) => type?.text }),
    section('Properties', fields, { Type: ({ type }) => type?.text.replace(' | undefined', '') }),
    section(
      'Methods',
      methods.map((method) => ({ ...method, name: signature(method) })),
      { Returns: (method) => method.return?.type?.text },
    ),
    section('Events', events, { Type: ({ type }) => type.text }),
    section('Slots', slots),
    section('Parts', cssParts),
    section('Custom properties', cssProperties, { Default: (property) => property.default }),
  ].join('\n\n');
}

function signature({ name, parameters = [] }: ClassMember & { kind: 'method' }): string {
  return `${name}(${parameters.map((parameter) => parameter.name + (parameter.optional ? '?' : '')).join(', ')})`;
}

function section<Item extends Documented>(
  title: string,
  items: Item[] = [],
  columns: Record<string, (item: Item) => string | undefined> = {},
): string {
  const head = ['Name', ...Object.keys(columns), 'Description'];
  const rows = items.map((item) => [
    ...[item.name, ...Object.values(columns).map((cell) => cell(item))].map((text) => (text ? `\`${text}\`` : '')),
    item.description ?? '',
  ]);
  const lines = [head, head.map(() => '---'), ...rows].map(
    (cells) => `| ${cells.map((cell) => cell.replace(/\s+/g, ' ').replaceAll('|', '\\|')).join(' | ')} |`,
  );
  return `## ${title}\n\n${lines.join('\n')}`;
}

/** Git may have checked the file out with Windows line ends. */
function read(path: string): string {
  return readFileSync(new URL(path, ROOT), 'utf8').replaceAll('\r\n', '\n');
}

const manifest = analyse();
const outputs = {
  'custom-elements.json': `${JSON.stringify(manifest, null, 2)}\n`,
  'docs/reference.md': `${toMarkdown(findElement(manifest))}\n`,
};
for (const [path, text] of Object.entries(outputs)) {
  if (!process.argv.includes('--check')) {
    writeFileSync(new URL(path, ROOT), text);
  } else if (read(path) !== text) {
    console.error(`${path} is out of date. Run \`npm run reference\`.`);
    process.exitCode = 1;
  }
}
