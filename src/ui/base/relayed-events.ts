/** An event of the chat that the page was not shown is passed on as a copy, which names it as its `original`. */
export type Relayed<Original extends Event> = Original & { original?: Original };
