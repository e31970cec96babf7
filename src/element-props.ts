import type { AgentChat, AgentChatEventMap } from './index.ts';

type NotSettable = keyof import('@lit/reactive-element').ReactiveElement | 'agent' | 'threads' | Method;
type Method = { [Key in keyof AgentChat]-?: AgentChat[Key] extends CallableFunction ? Key : never }[keyof AgentChat];

/** What a template can set on `<agent-chat>`. Derived from the class, so the frameworks' typings cannot drift. */
export type ElementProperties = Partial<Omit<AgentChat, NotSettable>>;

type KebabCase<Name> = Name extends `${infer First}${infer Rest}`
  ? `${First extends Lowercase<First> ? First : `-${Lowercase<First>}`}${KebabCase<Rest>}`
  : '';

type Primitive<Value> = Extract<Value, string | number | boolean>;

/** The properties that have an attribute, under its name. */
export type ElementAttributes = {
  [Key in keyof ElementProperties as [Primitive<ElementProperties[Key]>] extends [never] ? never : KebabCase<Key>]?:
    Primitive<ElementProperties[Key]> | (ElementProperties[Key] extends number | undefined ? `${number}` : never);
};

/** What markup can hold: attributes, and properties for the values that an attribute cannot. */
export type ElementMarkup = Omit<ElementProperties, 'suggestions'> &
  Omit<ElementAttributes, keyof ElementProperties> & { suggestions?: string | readonly string[] };

type PascalCase<Name extends string> = Name extends `${infer First}-${infer Rest}`
  ? `${Capitalize<First>}${PascalCase<Rest>}`
  : Capitalize<Name>;

/** `onAgentRunEnd` and so on. */
export type ElementHandlers = {
  [Name in keyof AgentChatEventMap as `on${PascalCase<Name>}`]?: (event: AgentChatEventMap[Name]) => void;
};

/** `onagent-run-end` and so on, which is how React and Svelte listen to a custom element. */
export type ElementListeners = {
  [Name in keyof AgentChatEventMap as `on${Name}`]?: (event: AgentChatEventMap[Name]) => void;
};
