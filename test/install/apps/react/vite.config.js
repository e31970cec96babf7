import { agentChat } from 'agent-chat-element/vite';

export default { plugins: [agentChat()] };
