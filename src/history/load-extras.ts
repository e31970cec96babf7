export function loadExtras(): Promise<typeof import('./history-extras.ts')> {
  return import('./history-extras.ts');
}
