// A page is `path`, served from the folder `root` of an installed npm package.
// Optional: `prepare(page)` brings it to the measured state; `files` adds or replaces URLs.
import { readFileSync } from 'node:fs';
import { packagePath } from './lib/site.js';

async function addTodos(page) {
  for (const title of ['Buy milk', 'Book dentist', 'File taxes', 'Call Ana', 'Water plants']) {
    await page.fill('#new-todo', title);
    await page.press('#new-todo', 'Enter');
  }
}

// The stock initializer loads a public API description, so it is replaced by a local one.
const swagger = (spec) => ({
  root: 'swagger-ui-dist',
  path: 'index.html',
  files: {
    '/spec.json': readFileSync(packagePath(`@readme/oas-examples/3.0/json/${spec}.json`)),
    '/swagger-initializer.js': `SwaggerUIBundle({
      url: '/spec.json', dom_id: '#swagger-ui', validatorUrl: null, supportedSubmitMethods: [] })`,
  },
  prepare: (page) => page.waitForSelector('.opblock'),
});

const main = [
  { id: 'login', root: 'startbootstrap-sb-admin-2', path: 'login.html' },
  { id: 'todo', root: 'todomvc', path: 'examples/react/index.html', prepare: addTodos },
  { id: 'datatable', root: 'startbootstrap-sb-admin-2', path: 'tables.html' },
  { id: 'inbox', root: 'gentelella/dist', path: 'production/inbox.html' },
  { id: 'dashboard', root: '@tabler/preview/dist', path: 'index.html' },
  { id: 'widgets', root: 'gentelella/dist', path: 'production/form_advanced.html' },
  { id: 'form', root: 'gentelella/dist', path: 'production/form.html' },
  { id: 'bigform', root: '@tabler/preview/dist', path: 'form-elements.html' },
  { id: 'tables', root: '@tabler/preview/dist', path: 'tables.html' },
  { id: 'swagger', ...swagger('star-trek') },
  { id: 'manual', root: 'npm/docs/output', path: 'using-npm/config.html' },
];

const huge = [{ id: 'icons', root: '@tabler/preview/dist', path: 'icons.html' }];

// Pages that the snapshot format was not tuned on.
const other = [
  { id: 'register', root: 'startbootstrap-sb-admin-2', path: 'register.html' },
  { id: 'cards', root: 'startbootstrap-sb-admin-2', path: 'cards.html' },
  { id: 'backbone', root: 'todomvc', path: 'examples/backbone/index.html', prepare: addTodos },
  { id: 'calendar', root: 'gentelella/dist', path: 'production/calendar.html' },
  { id: 'kanban', root: 'gentelella/dist', path: 'production/kanban.html' },
  { id: 'pricing', root: '@tabler/preview/dist', path: 'pricing.html' },
  { id: 'settings', root: '@tabler/preview/dist', path: 'settings.html' },
  { id: 'chat', root: '@tabler/preview/dist', path: 'chat.html' },
  { id: 'wysiwyg', root: '@tabler/preview/dist', path: 'wysiwyg.html' },
  { id: 'petstore', ...swagger('petstore') },
  { id: 'reference', root: 'npm/docs/output', path: 'configuring-npm/package-json.html' },
];

export const corpus = Object.entries({ main, huge, other }).flatMap(([set, pages]) =>
  pages.map((page) => ({ ...page, set })),
);
