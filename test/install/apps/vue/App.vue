<script setup>
import 'agent-chat-element';
import { ref } from 'vue';
import { addToCart } from '../tool.js';

const cart = ref('');
const tools = [{ ...addToCart, execute: ({ sku }) => (cart.value += sku) }];
</script>

<template>
  <output>{{ cart }}</output>
  <agent-chat endpoint="/api/agent" allow="add_to_cart" :tools="tools"></agent-chat>
</template>
