/** The oldest browsers that the widget works in. The build compiles for them, and a test holds the source to them. */
export const OLDEST_BROWSERS = { chrome: 120, firefox: 128, safari: 17 };

export const BUILD_TARGETS = Object.entries(OLDEST_BROWSERS).map(([browser, version]) => `${browser}${version}`);
