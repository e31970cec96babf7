export type { ScriptedCall, ScriptedReply, ScriptedTurn } from './testing/script.ts';
export { scriptedModel, type ScriptedModel } from './testing/scripted-model.ts';
