<script>
  import { getContext } from 'svelte';
  import { describe } from './total.js';

  const { card } = $props();
  const currency = getContext('currency');
  let count = $state(0);
</script>

<button class="total" onclick={() => count++}>{describe(card, currency, count)}</button>
