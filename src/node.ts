export { toNodeListener, type NodeListener } from './proxy/node/node-listener.ts';
export { nodeFetch } from './proxy/node/node-fetch.ts';
