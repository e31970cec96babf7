#!/usr/bin/env node
import { runIndexCommand } from './indexer/command.ts';

try {
  await runIndexCommand(process.argv.slice(2));
} catch (error) {
  console.error(`agent-chat-index: ${(error as Error).message}`);
  process.exitCode = 1;
}
