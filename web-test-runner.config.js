import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromeLauncher } from '@web/test-runner-chrome';
import {
  emulateMediaPlugin,
  sendKeysPlugin,
  sendMousePlugin,
  setViewportPlugin,
} from '@web/test-runner-commands/plugins';
import { createServer } from 'vite';
import { CHROMIUM_FLAGS, findBrowser } from './test/support/browsers.js';
import { webkitLauncher } from './test/support/webkit-launcher.js';

const TEST_FILES = ['test/**/*.browser.ts', '!test/bench/**', '!test/gallery/**'];

/** Lets Vite compile what the tests import, as it does for sites that bundle the package. */
function vitePlugin() {
  // A cache of its own, so that two runs at once do not rebuild each other's dependencies.
  const cacheDir = mkdtempSync(join(tmpdir(), 'agent-chat-vite-'));
  let vite;
  return {
    name: 'vite',
    async serverStart({ app }) {
      vite = await createServer({
        configFile: false,
        appType: 'custom',
        logLevel: 'error',
        cacheDir,
        resolve: { tsconfigPaths: true },
        server: { middlewareMode: true, hmr: false, ws: false, watch: null },
        optimizeDeps: { entries: TEST_FILES, exclude: ['@web/test-runner-commands'] },
        plugins: [
          { name: 'runner-modules', resolveId: (id) => (id.startsWith('/__web-') ? { id, external: true } : null) },
        ],
      });
      app.use(async (context, next) => {
        if (context.path === '/' || context.path.startsWith('/__web-')) return next();
        context.respond = false;
        context.res.statusCode = 200;
        vite.middlewares(context.req, context.res, () => context.res.writeHead(404).end());
      });
    },
    async serverStop() {
      await vite.close();
      rmSync(cacheDir, { recursive: true, force: true });
    },
  };
}

const FIREFOX_PREFERENCES = { 'network.dns.forceResolve': '127.0.0.1' };
const LAUNCHERS = {
  chromium: () => chromeLauncher({ launchOptions: { executablePath: findBrowser('chromium'), args: CHROMIUM_FLAGS } }),
  firefox: () =>
    chromeLauncher({
      launchOptions: {
        browser: 'firefox',
        executablePath: findBrowser('firefox'),
        args: [],
        extraPrefsFirefox: FIREFOX_PREFERENCES,
      },
    }),
  webkit: webkitLauncher,
};

export default {
  files: TEST_FILES,
  hostname: '127.0.0.1',
  // One page at a time: focus, real keys and animation frames need the page in front.
  concurrency: 1,
  browsers: [LAUNCHERS[process.env.TEST_BROWSER || 'chromium']()],
  plugins: [vitePlugin(), sendKeysPlugin(), sendMousePlugin(), setViewportPlugin(), emulateMediaPlugin()],
  filterBrowserLogs: ({ args }) => !/Lit is in dev mode|React DevTools|^\[vite]/.test(String(args[0])),
  browserStartTimeout: 120_000,
  testsStartTimeout: 120_000,
  testsFinishTimeout: 300_000,
  testFramework: { config: { timeout: 20_000 } },
};
