// What a first reply does not need. It is one download, since no part would save 3 kB alone.
export { adoptRecords } from './adopt-records.ts';
export { askFor, reply, resultOfReply } from './gate/asking.ts';
export { resultWithData } from './gate/card-data.ts';
export { resultWithImage } from './gate/image-results.ts';
export { originalOf } from './gate/originals.ts';
export { listPermissions } from './gate/permissions.ts';
export { argumentsFor, maskSecrets } from './gate/secrets.ts';
export { undoCall } from './gate/undo.ts';
export { suggestFollowUps } from './loop/follow-ups.ts';
export { appNotice, writeContext } from './prompt/app-context.ts';
export { compact } from './prompt/compaction.ts';
export { unseenEffects } from './prompt/effects-notice.ts';
export { leftOutTool, recalledMedia } from './prompt/left-out-tool.ts';
export { rate, reveal, startBranch, switchBranch } from './revisions.ts';
export { structuredOutput } from './tools/structured-output.ts';
