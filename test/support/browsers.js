import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const BROWSERS = {
  chromium: {
    setting: 'CHROME_PATH',
    commands: ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome.exe'],
    places: [
      '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
      'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
    ],
    install: 'Chromium or Chrome (`apt-get install chromium`, `brew install --cask google-chrome`)',
  },
  firefox: {
    setting: 'FIREFOX_PATH',
    commands: ['firefox', 'firefox-esr', 'firefox.exe'],
    places: ['/Applications/Firefox.app/Contents/MacOS/firefox'],
    install: 'Firefox (`apt-get install firefox-esr`, `brew install --cask firefox`)',
  },
  webkit: {
    setting: 'WEBKIT_DRIVER_PATH',
    commands: ['WebKitWebDriver'],
    places: [],
    install: "WebKitGTK's driver, on Linux (`apt-get install webkit2gtk-driver xvfb`)",
  },
};

export function findBrowser(name = 'chromium', env = process.env) {
  const { setting, commands, places, install } = BROWSERS[name];
  if (env[setting]) {
    if (existsSync(env[setting])) return env[setting];
    throw new Error(`${setting} names ${env[setting]}, which does not exist.`);
  }
  const onPath = (env.PATH ?? '').split(delimiter).flatMap((folder) => commands.map((file) => join(folder, file)));
  const found = [...onPath, ...places].find((path) => existsSync(path));
  if (!found) throw new Error(`No browser found. Install ${install}, or set ${setting} to its executable.`);
  return found;
}

export const CHROMIUM_FLAGS = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--enable-features=WebMCP',
  // Names under .test reach loopback, which gives plain-HTTP and cross-origin pages. No other name resolves.
  '--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost',
  // Chromium refuses to start as root with its sandbox on.
  ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
];
