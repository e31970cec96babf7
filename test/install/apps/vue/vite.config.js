import vue from '@vitejs/plugin-vue';
import { agentChat } from 'agent-chat-element/vite';

export default {
  plugins: [vue({ template: { compilerOptions: { isCustomElement: (tag) => tag === 'agent-chat' } } }), agentChat()],
};
