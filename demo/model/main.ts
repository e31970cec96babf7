// `npm run model`. Only the base URL goes to standard output, for scripts to read.
import { existsSync } from 'node:fs';
import { launchModel } from './launch.ts';
import { printStatus } from './progress.ts';

if (existsSync('.env')) process.loadEnvFile();

launchModel({
  onStatus(status) {
    printStatus(status);
    if (status.state === 'failed') process.exitCode = 1;
    if (status.state === 'ready') console.log(status.baseURL);
  },
}).catch(() => {
  // The listener has shown why.
});
