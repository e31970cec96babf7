export { toNodeListener, type NodeListener } from './proxy/node.ts';
export { nodeFetch } from './proxy/node-fetch.ts';
