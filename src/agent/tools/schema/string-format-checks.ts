export { format } from '@cfworker/json-schema';
