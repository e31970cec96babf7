/** Where the small model is on its way to answering. Plain data, so it can be sent to a page. */
export type ModelStatus =
  | { state: 'installing' | 'loading' | 'failed'; message: string }
  /** `done` and `total` count bytes. A server may not say how large a download is. */
  | { state: 'downloading' | 'converting'; message: string; done: number; total?: number }
  | ({ state: 'ready'; message: string } & RunningModel);

export interface RunningModel {
  /** Such as `http://127.0.0.1:41234/v1`. */
  baseURL: string;
  model: string;
}

export type StatusListener = (status: ModelStatus) => void;

/** One line for a terminal or a page: the message, with progress where there is any. */
export function describeStatus(status: ModelStatus): string {
  if (!('done' in status)) return status.message;
  const { message, done, total } = status;
  if (!total) return `${message}: ${gigabytes(done)} GB`;
  return `${message}: ${gigabytes(done)} of ${gigabytes(total)} GB (${Math.floor((done / total) * 100)}%)`;
}

function gigabytes(bytes: number): string {
  return (bytes / 1e9).toFixed(2);
}
