import { createApp, h, inject, provide, ref } from 'vue';
import '../../../src/index.ts';
import { AgentCards } from '../../../src/vue.ts';
import { describe, settings, tools } from './total.js';

const Total = {
  props: ['card'],
  setup(props) {
    const [count, currency] = [ref(0), inject('currency')];
    return () =>
      h('button', { class: 'total', onClick: () => count.value++ }, describe(props.card, currency, count.value));
  },
};

createApp({
  setup() {
    provide('currency', 'EUR');
    const chat = ref();
    return () => [
      h('agent-chat', { ...settings, tools, ref: chat }),
      h(AgentCards, { chat: chat.value }, { total: (card) => h(Total, { card }) }),
    ];
  },
}).mount('#app');
