import type { Plugin } from 'vite';

/**
 * Lit creates its Trusted Types policy as it loads, and a strict CSP makes a second attempt throw. A copy that finds
 * the tag defined never renders, so it goes without.
 */
export function guardSecondCopy(): Plugin {
  return {
    name: 'guard-second-copy',
    transform: {
      filter: { id: /\/lit-html\/lit-html\.js$/ },
      handler(code) {
        const guarded = code.replace(/\w+\.trustedTypes/, "(customElements.get('agent-chat')?void 0:$&)");
        if (guarded === code) this.error('lit-html no longer reads trustedTypes where the guard expects it.');
        return guarded;
      },
    },
  };
}
