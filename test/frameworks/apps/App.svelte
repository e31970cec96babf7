<script>
  import { setContext } from 'svelte';
  import { svelteCard } from '../../../src/svelte.ts';
  import Total from './Total.svelte';
  import { settings, tools } from './total.js';

  setContext('currency', 'EUR');
  const renderers = { total: svelteCard(Total) };
</script>

<agent-chat {...settings} {tools} {renderers}></agent-chat>
