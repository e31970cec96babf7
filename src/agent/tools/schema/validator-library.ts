// The only door to the JSON Schema library. Both builds bundle what is behind it, to leave the string formats out.
export { dereference, validate } from '@cfworker/json-schema';
export { loadStringFormats } from './string-formats.ts';
