// The documentation sets, which come as Debian packages and are unpacked outside the repository.
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readdirSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export const CACHE = join(tmpdir(), 'agent-chat-site-bench');

export const SITES = {
  postgres: { package: 'postgresql-doc-15', folder: 'usr/share/doc/postgresql-doc-15/html', language: 'en' },
  django: { package: 'python-django-doc', folder: 'usr/share/doc/python-django-doc/html', language: 'en' },
  'libreoffice-ja': {
    package: 'libreoffice-help-ja',
    folder: 'usr/share/libreoffice/help/ja/text',
    language: 'ja',
    only: /\/guide\//,
  },
};

/** The folder of a site's pages. Needs `apt-get` and `dpkg-deb` the first time, and installs nothing. */
export function obtain(name) {
  const { package: debian, folder, only = /./ } = SITES[name];
  const [pages, unpacked] = [join(CACHE, name, 'pages'), join(CACHE, name, 'package')];
  if (existsSync(pages)) return pages;
  mkdirSync(unpacked, { recursive: true });
  execFileSync('apt-get', ['download', debian], { cwd: unpacked, stdio: 'ignore' });
  execFileSync('dpkg-deb', ['-x', readdirSync(unpacked).find((file) => file.endsWith('.deb')), '.'], { cwd: unpacked });
  const filter = (path) =>
    path.endsWith('.html') ? only.test(path) : statSync(path, { throwIfNoEntry: false })?.isDirectory();
  cpSync(join(unpacked, folder), pages, { recursive: true, filter });
  return pages;
}
