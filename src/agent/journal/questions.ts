import type { Answer, Fact, Question } from './entries.ts';

const QUESTION_TYPES: readonly string[] = ['approval', 'ask'] satisfies Question['type'][];
const ANSWER_TYPES: readonly string[] = ['decision', 'reply'] satisfies Answer['type'][];

export function isQuestion(fact: Fact): fact is Question {
  return QUESTION_TYPES.includes(fact.type);
}

export function isAnswer(fact: Fact): fact is Answer {
  return ANSWER_TYPES.includes(fact.type);
}
