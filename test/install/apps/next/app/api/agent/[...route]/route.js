import { createProxy, optionsFromEnv } from 'agent-chat-element/proxy';
import { after } from 'next/server';

let proxy;

function handle(request) {
  // Not at the top of the file, which `next build` runs without the key.
  proxy ??= createProxy(optionsFromEnv(process.env, { trustedProxies: 1 }));
  return proxy(request, { waitUntil: after });
}

export { handle as GET, handle as POST, handle as OPTIONS };
