export default {
  root: new URL('../peers/node_modules/deep-chat/dist/', import.meta.url),
  selectors: { input: 'deep-chat >>> #text-input', transcript: 'deep-chat >>> #messages' },
  closeLate: true, // 2.4.2 can drop the tokens that arrive together with the end of the response.
  options: { partialRender: true },
  mount: async ({ endpoint, partialRender, pageSize, maxVisibleMessages }) => {
    await bench.load('deepChat.bundle.js');
    const { run, ...declaration } = bench.tool;
    const chat = document.createElement('deep-chat');
    // Naming a font stops it from fetching Inter from Google Fonts.
    chat.style.cssText = 'width:420px;height:660px;font-family:sans-serif';
    chat.connect = { url: `${endpoint}/chat/completions`, stream: { partialRender } };
    // In 2.4.2 `completions` picks the protocol, but the settings and the tool handler are only read from `chat`.
    chat.directConnection = {
      openAI: {
        key: 'mock',
        completions: true,
        chat: {
          model: 'mock',
          tools: [{ type: 'function', function: declaration }],
          function_handler: (calls) => calls.map(async (call) => ({ response: await run(JSON.parse(call.arguments)) })),
        },
      },
    };
    if (maxVisibleMessages) chat.maxVisibleMessages = maxVisibleMessages;
    const all = bench.history.map(({ role, content }) => ({ role: role === 'user' ? 'user' : 'ai', text: content }));
    if (pageSize) chat.loadHistory = (page) => all.slice(-pageSize * (page + 1), -pageSize * page || undefined);
    else chat.history = all;
    document.querySelector('#host').append(chat);
  },
};

export const variants = {
  full: { options: { partialRender: false } }, // Its default: the whole message is re-rendered for each token.
  untrimmed: { options: { partialRender: true, maxVisibleMessages: 20000 } }, // By default it trims to 4,000.
  paged: { options: { partialRender: true, pageSize: 50 } }, // Only loaded pages are sent to the model.
};
