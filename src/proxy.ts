export type { Counters } from './proxy/counters.ts';
export { optionsFromEnv } from './proxy/env.ts';
export { createProxy, type Connection, type ProxyHandler } from './proxy/handler.ts';
export type { LogEntry } from './proxy/log.ts';
export type { Limits, PinnedTool, ProxyOptions, Visitor } from './proxy/options.ts';
export type { Provider } from './proxy/providers.ts';
export type { PolicyDocument } from './policy/policy.ts';
