export { recordsConformance, type ConformanceCheck } from './testing/records-conformance.ts';
export type { ScriptedCall, ScriptedReply, ScriptedTurn } from './testing/script.ts';
export { scriptedModel, type ScriptedModel } from './testing/scripted-model.ts';
