export { toNodeListener, type NodeListener } from './proxy/node.ts';
