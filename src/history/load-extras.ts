export function loadExtras(): Promise<typeof import('./extras.ts')> {
  return import('./extras.ts');
}
