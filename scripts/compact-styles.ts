import type { Plugin } from 'vite';

/** A minifier leaves template literals alone, so the indentation of Lit's styles would otherwise be downloaded. */
export function compactStyles(): Plugin {
  const compact = (styles: string): string =>
    styles
      .replace(/\s*([{};])\s*\n\s*/g, '$1')
      .replace(/([{;][\w-]+:) /g, '$1')
      .replaceAll(';}', '}')
      .replace(/,\s+/g, ',')
      .replaceAll(' > ', '>')
      .replace(/\b0(?=\.\d)/g, '')
      .replace(/\n\s*/g, ' ');
  return {
    name: 'compact-styles',
    transform: (code, id) => (id.endsWith('.styles.ts') ? code.replace(/css`[^`]*`/g, compact) : null),
  };
}
