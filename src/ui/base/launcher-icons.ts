// The paths, on a 24-unit grid, that both the launcher and the panel draw.

export const CHAT = 'M7 4h10a4 4 0 0 1 4 4v6a4 4 0 0 1-4 4h-5l-5 3v-3a4 4 0 0 1-4-4V8a4 4 0 0 1 4-4zm1 5h8m-8 4h5';
export const DOWN = 'm6 9 6 6 6-6';
