// What a first reply does not need. It is one download, since no part would save 3 kB alone.
export { adoptRecords } from './adopt-records.ts';
export { resultWithImage } from './gate/image-results.ts';
export { originalOf } from './gate/originals.ts';
export { listPermissions } from './gate/permissions.ts';
export { argumentsFor, maskSecrets } from './gate/secrets.ts';
export { undoCall } from './gate/undo.ts';
export { compact } from './prompt/compaction.ts';
export { unseenEffects } from './prompt/effects-notice.ts';
export { leftOutTool, recalledMedia } from './prompt/left-out-tool.ts';
export { rate, reveal, startBranch, switchBranch } from './revisions.ts';
export { structuredOutput } from './tools/structured-output.ts';
