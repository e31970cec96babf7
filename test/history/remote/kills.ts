// Kills each browser and each server instance at every entry of a run: npm run test:devices
import { after, before, describe, it } from 'node:test';
import { startPostgres, withoutPostgres } from '../../support/postgres.ts';
import { launchChromium } from '../../support/site.ts';
import { ENTRIES, startInstance, survivesKill, VICTIMS } from './kill.ts';

describe('two browsers and two instances on one database', { skip: withoutPostgres }, () => {
  let postgres, browsers, instances;
  before(async () => {
    postgres = await startPostgres();
    browsers = await Promise.all([launchChromium(), launchChromium()]);
    instances = await Promise.all([startInstance(postgres.url), startInstance(postgres.url)]);
  });
  after(async () => {
    await Promise.all([...browsers.map((browser) => browser.close()), ...instances.map(({ kill }) => kill())]);
    await postgres.close();
  });

  for (const victim of VICTIMS) {
    for (const [id, type] of ENTRIES.entries()) {
      it(`kill the ${victim}: entry ${id}, ${type}`, (t) => survivesKill(t, { browsers, instances }, victim, id));
    }
  }
});
