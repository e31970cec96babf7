/** Events that may wait for a slow reader before the upstream is made to. */
const BACKLOG = 16;
const encoder = new TextEncoder();
const outboxes = new WeakMap<ReadableStream, Outbox>();

/** Where a reply's text goes. */
export interface Sink {
  /** Returns whether there is room for more. If not, the sink calls the outbox's `drain` once there is. */
  write(text: string): boolean;
  end(): void;
}

/**
 * Holds a reply's events until its reader takes them. Any server can read `body`. One that can write text itself calls
 * `redirect` instead, which saves each event a trip through a web stream.
 */
export class Outbox {
  readonly body: ReadableStream<Uint8Array>;
  #sink: Sink | undefined;
  #hasRoom = false;
  #held: string[] = [];
  #isClosed = false;
  readonly #onRoom: () => void;

  /** The outbox behind a response's body, if it has one that nobody has begun to read. */
  static of(body: ReadableStream | null): Outbox | undefined {
    return body && !body.locked ? outboxes.get(body) : undefined;
  }

  /** `onRoom` is called when the reader has caught up, and `onCancel` if it cancels `body` before the end. */
  constructor(onRoom: () => void, onCancel: () => void) {
    this.#onRoom = onRoom;
    this.body = new ReadableStream(
      {
        start: (controller) => void (this.#sink = sinkOf(controller)),
        pull: () => this.drain(),
        cancel: () => {
          this.#sink = undefined;
          if (!this.#isClosed) onCancel();
        },
      },
      { highWaterMark: 0 },
    );
    outboxes.set(this.body, this);
  }

  get isFull(): boolean {
    return this.#held.length >= BACKLOG;
  }

  write(text: string): void {
    if (this.#hasRoom) this.#pass(text);
    else this.#held.push(text);
  }

  /** The body ends once the reader has taken what is held. */
  close(): void {
    this.#isClosed = true;
    if (this.#hasRoom) this.drain();
  }

  redirect(sink: Sink): void {
    this.#sink = sink;
    this.drain();
  }

  drain(): void {
    this.#hasRoom = true;
    if (this.#held.length) this.#pass(this.#held.splice(0).join(''));
    if (this.#isClosed) {
      const sink = this.#sink;
      this.#sink = undefined;
      sink?.end();
    }
    this.#onRoom();
  }

  #pass(text: string): void {
    // A web stream may call `drain` from within the write, and that must not be undone here.
    this.#hasRoom = false;
    if (this.#sink?.write(text)) this.#hasRoom = true;
  }
}

function sinkOf(controller: ReadableStreamDefaultController<Uint8Array>): Sink {
  return {
    write(text) {
      controller.enqueue(encoder.encode(text));
      return false;
    },
    end: () => controller.close(),
  };
}
