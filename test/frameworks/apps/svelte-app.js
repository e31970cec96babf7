import { mount } from 'svelte';
import '../../../src/index.ts';
import App from './App.svelte';

mount(App, { target: document.getElementById('app') });
