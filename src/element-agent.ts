// What `<agent-chat>` downloads when it first needs an agent.
export { createAgent } from './agent.ts';
export { KeptAgent } from './ui/agent-chat/kept-agents.ts';
