/** Posts a Chat Completions request, and yields the deltas of each network read as one array. */
export async function* deltas(endpoint, messages, signal) {
  const body = JSON.stringify({ model: 'mock', stream: true, messages });
  const response = await fetch(`${endpoint}/chat/completions`, { method: 'POST', body, signal });
  const reader = response.body.getReader();
  const decoder = new TextDecoder();
  let rest = '';
  for (let read; !(read = await reader.read()).done;) {
    const events = (rest + decoder.decode(read.value, { stream: true })).split('\n\n');
    rest = events.pop();
    yield events
      .filter((event) => event !== 'data: [DONE]')
      .map((event) => JSON.parse(event.slice(6)).choices[0].delta);
  }
}
