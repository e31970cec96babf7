export type { Counters } from './proxy/limits/counters.ts';
export { optionsFromEnv } from './proxy/settings/env.ts';
export { createProxy, type Connection, type ProxyHandler } from './proxy/handler.ts';
export type { LogEntry } from './proxy/log/log-entry.ts';
export type { Limits, VisitorLimits } from './proxy/limits/limits.ts';
export type { PinnedTool, ProxyOptions, Visitor } from './proxy/settings/proxy-options.ts';
export type { Provider } from './proxy/settings/providers.ts';
export type { PolicyDocument } from './policy/policy.ts';
