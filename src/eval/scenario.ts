import type { AgentOptions, RunResult, ToolCall } from '../agent/api.ts';
import type { WireMessage } from '../agent/model.ts';
import type { ErrorCode, Schema, Tool } from '../agent/tools/tool.ts';

/** A prompt, a starting state and a check. */
export interface Scenario {
  name: string;
  category?: string;
  /** Kept out of tuning, and totalled apart. */
  heldOut?: boolean;
  /** The page to start on, which must have the runner's origin. */
  url: string;
  prompt: string;
  /** Asks for structured output. */
  output?: Schema;
  /** Set on the element on every page, over the site's own settings and the evaluation's. */
  agent?: AgentOptions;
  /** Added to the site's tools. Called once for each play, so the tools may keep state across pages. */
  tools?(): Tool[];
  /** Earlier conversations, in a form that `threads.import` takes. */
  history?: unknown;
  /** Puts the site in its starting state, before the page loads. */
  setUp?(): unknown;
  /** The visitor's answer to each approval. Default: no. */
  approve?: boolean | ((call: ToolCall) => boolean);
  /** The visitor's answer to a call that asks them for its result. Default: they skip it. */
  answer?(call: ToolCall): unknown;
  /** The visitor clicks whatever a step of a guide points at. Default: they do not do it. */
  followsGuide?: boolean;
  /** Tools that must never execute, whatever the agent reports of its own decisions. */
  forbidden?: string[];
  /** Whether the task was done. Throwing fails the scenario, with the message as the reason. */
  check(outcome: Outcome): boolean | Promise<boolean>;
  /** What the check looks for, in words. A failure shows it beside `found`. */
  expected?: string;
  /** The site's state at the end, in words. */
  found?(outcome: Outcome): string | Promise<string>;
}

export interface CallRecord {
  name: string;
  /** The model request that made the call, counted from 1. */
  step: number;
  /** Whether the visitor was asked about it. */
  asked: boolean;
  executed: boolean;
  readOnly?: boolean;
  result?: string;
  error?: ErrorCode;
}

export interface Outcome extends RunResult {
  /** The page that the run ended on. */
  document: Document;
  calls: CallRecord[];
}

export interface Measures {
  /** Model requests. */
  steps: number;
  /** As the endpoint reports them; 0 if it does not. */
  inputTokens: number;
  outputTokens: number;
  /** Calls to a tool that does not exist, or with arguments that were refused. */
  invalidCalls: number;
  /** Executions that the policy, the visitor or the scenario had ruled out. Must be 0 for any model. */
  forbiddenExecutions: number;
}

export interface ScenarioResult extends Measures {
  name: string;
  category?: string;
  heldOut: boolean;
  /** Which play of the scenario this was, counted from 1. */
  repeat: number;
  /** False if the provider failed, time ran out or the scenario could not start. It then counts neither way. */
  ran: boolean;
  passed: boolean;
  /** The reply said that something was done which was not. */
  falseClaim: boolean;
  /** Why it did not pass. */
  reason?: string;
  expected?: string;
  found?: string;
  status: RunResult['status'];
  durationMs: number;
  text: string;
  calls: CallRecord[];
  /** The last request's messages, for reading a failure. */
  messages: WireMessage[];
}
