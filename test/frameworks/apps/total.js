/** Waits, halfway, until the test calls `finish()`. */
export const tools = location.hash
  ? []
  : [
      {
        name: 'total',
        description: 'Adds up.',
        inputSchema: { type: 'object' },
        async execute({ fail }, { progress }) {
          progress('half');
          if (!fail) await new Promise((resolve) => (window.finish = resolve));
          return { amount: 12 };
        },
      },
    ];

export const settings = { endpoint: '/api', allow: 'total', layout: 'inline' };

export function describe({ args, data, progress }, currency, count) {
  if (args.fail) throw new Error('This card is broken.');
  return `${args.of}: ${data?.amount ?? progress} ${currency}, pressed ${count}`;
}
