import type { Plugin } from 'vite';

/** A minifier leaves template literals alone, so the indentation of Lit's styles would otherwise be downloaded. */
export function withCompactStyles(code: string): string {
  return code.replace(/css ?`[^`]*`/g, (styles) =>
    styles
      .replace(/\s*([{};])\s*\n\s*/g, '$1')
      .replace(/([{;][\w-]+:) /g, '$1')
      .replaceAll(';}', '}')
      .replace(/,\s+/g, ',')
      .replaceAll(' > ', '>')
      .replace(/='([a-z][\w-]*)'\]/g, '=$1]')
      .replace(/\b0(?=\.\d)/g, '')
      .replace(/\n\s*/g, ' '),
  );
}

export function compactStyles(): Plugin {
  return {
    name: 'compact-styles',
    transform: (code, id) => (id.endsWith('.styles.ts') ? withCompactStyles(code) : null),
  };
}
