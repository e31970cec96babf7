// Result files, named as the person who typed the command sees them.
import { readReport, type Report } from 'agent-chat-element/eval';
import { readFileSync, renameSync, writeFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { resolve } from 'node:path';

const pathOf = (name: string): string => resolve(process.env.INIT_CWD ?? '.', name);

export function saveResults(name: string, results: Report & { model: string; planned: number }): void {
  const hardware = `${cpus().length} × ${cpus()[0]?.model}`;
  // Renamed into place, so that an interrupted run leaves a whole file.
  writeFileSync(`${pathOf(name)}.partial`, JSON.stringify({ hardware, ...results }, null, 2));
  renameSync(`${pathOf(name)}.partial`, pathOf(name));
}

export async function openResults(name: string): Promise<Report> {
  try {
    return await readReport(new Blob([readFileSync(pathOf(name))]));
  } catch (cause) {
    throw new Error(`Could not read ${name}. ${(cause as Error).message}`, { cause });
  }
}
