import {
  AssistantRuntimeProvider,
  ComposerPrimitive,
  MessagePrimitive,
  ThreadPrimitive,
  useLocalRuntime,
} from '@assistant-ui/react';
import { AssistantMessageAccumulator, createAssistantStream, unstable_toolResultStream } from 'assistant-stream';
import { createRoot } from 'react-dom/client';
import { deltas } from '../../floor/deltas.js';
import './style.css';

const { name, description, parameters, run } = bench.tool;
const tools = { [name]: { description, parameters, execute: run } };

const toOpenAI = ({ role, content }) =>
  content.map((part) =>
    part.type === 'tool-call'
      ? { role: 'tool', tool_call_id: part.toolCallId, content: part.result }
      : { role, content: part.text },
  );

// The local runtime leaves the wire format to the integrator. Tools run in assistant-stream's own executor.
const model = {
  async *run({ messages, abortSignal, unstable_getMessage }) {
    const request = [...messages, unstable_getMessage()].flatMap(toOpenAI);
    let call;
    const stream = createAssistantStream(async (controller) => {
      for await (const batch of deltas(settings.endpoint, request, abortSignal)) {
        const text = batch.map((delta) => delta.content ?? '').join('');
        if (text) controller.appendText(text);
        for (const { id, function: part } of batch.flatMap((delta) => delta.tool_calls ?? [])) {
          if (id) {
            call?.close(); // The previous call is complete, so its tool can start.
            call = controller.addToolCallPart({ toolCallId: id, toolName: part.name });
          }
          if (part.arguments) call.argsText.append(part.arguments);
        }
      }
      call?.close();
    });
    const updates = stream
      .pipeThrough(unstable_toolResultStream(tools, abortSignal))
      .pipeThrough(new AssistantMessageAccumulator({ throttle: true }));
    for await (const { parts } of updates) yield { content: parts };
    if (call) yield { status: { type: 'requires-action', reason: 'tool-calls' } };
  },
};

export function messageComponents(Text) {
  const parts = {
    Text,
    tools: {
      Fallback: ({ toolName, result }) => (
        <div className="tool">
          {toolName}: {result ?? '…'}
        </div>
      ),
    },
  };
  return {
    UserMessage: () => (
      <MessagePrimitive.Root className="message user">
        <MessagePrimitive.Parts />
      </MessagePrimitive.Root>
    ),
    AssistantMessage: () => (
      <MessagePrimitive.Root className="message">
        <MessagePrimitive.Parts components={parts} />
      </MessagePrimitive.Root>
    ),
  };
}

export function start(Transcript) {
  const options = { initialMessages: bench.history, maxSteps: 50 };
  const App = () => (
    <AssistantRuntimeProvider runtime={useLocalRuntime(model, options)}>
      <ThreadPrimitive.Root className="thread">
        <Transcript />
        <ComposerPrimitive.Root className="composer">
          <ComposerPrimitive.Input />
          <ComposerPrimitive.Send>Send</ComposerPrimitive.Send>
        </ComposerPrimitive.Root>
      </ThreadPrimitive.Root>
    </AssistantRuntimeProvider>
  );
  createRoot(document.querySelector('#host')).render(<App />);
}
