import { mkdir, readdir, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import type { IndexFile } from 'pagefind';

/** Throws unless the folder is new, empty or an earlier index, since whatever it holds will be replaced. */
export async function checkOutput(folder: string): Promise<void> {
  const names: string[] = await readdir(folder).catch((error: NodeJS.ErrnoException) => {
    if (error.code === 'ENOENT') return [];
    throw new Error(`The index cannot be written to "${folder}". ${error.message}`);
  });
  const stranger = names.find(
    (name) => !/^(pagefind[.-]|wasm\.|(index|fragment|filter|playground|\.DS_Store)$)/.test(name),
  );
  if (stranger || (names.length && !names.includes('pagefind-entry.json'))) {
    throw new Error(
      `"${folder}" holds "${stranger ?? names[0]}", so it is not an index. Give --out a folder of its own.`,
    );
  }
}

/** Replaces the earlier index whole, because its files would keep the text of pages that are now private or gone. */
export async function writeBundle(files: IndexFile[], folder: string): Promise<void> {
  const draft = `${resolve(folder)}.${process.pid}.new`;
  try {
    for (const { path, content } of files) {
      await mkdir(dirname(join(draft, path)), { recursive: true });
      await writeFile(join(draft, path), content);
    }
    await rm(folder, { recursive: true, force: true });
    await rename(draft, folder);
  } finally {
    await rm(draft, { recursive: true, force: true });
  }
}
