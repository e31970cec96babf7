// Builds the modules that bundlers and servers import: `tsx scripts/build-lib.ts [FOLDER]`.
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { withCompactStyles } from './compact-styles.ts';

const ROOT = join(import.meta.dirname, '..');
const [outDir = join(ROOT, 'dist/lib')] = process.argv.slice(2);

const tsc = join(ROOT, 'node_modules/typescript/bin/tsc');
execFileSync(process.execPath, [tsc, '-p', join(ROOT, 'tsconfig.build.json'), '--outDir', outDir], {
  stdio: 'inherit',
});
for (const name of readdirSync(outDir, { recursive: true, encoding: 'utf8' })) {
  const file = join(outDir, name);
  if (name.endsWith('.styles.js')) writeFileSync(file, withCompactStyles(readFileSync(file, 'utf8')));
}
