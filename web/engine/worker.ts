// Runs Python off the page's thread, one call at a time.
import { type Call, connect } from './bridge';
import type { FromWorker, ToWorker } from './messages';

let call: Call;

function post(message: FromWorker, transfer: Transferable[] = []) {
  self.postMessage(message, { transfer });
}

/** Pyodide waits for ever when one of its files is missing, so its downloads are watched from here. */
function watchDownloads() {
  const plainFetch = self.fetch.bind(self);
  self.fetch = async (...request) => {
    try {
      const response = await plainFetch(...request);
      if (!response.ok) throw new Error(`${response.url} answered ${response.status}`);
      return response;
    } catch (error) {
      post({ kind: 'failed', cause: 'download', detail: String(error) });
      throw error;
    }
  };
}

async function start({ runtimeUrl, packageUrl, lifeline }: Extract<ToWorker, { kind: 'start' }>) {
  watchDownloads();
  // The lock is held for life; the page learns of a silent death when it comes free.
  if ('locks' in navigator) navigator.locks.request(lifeline, () => new Promise(() => {})).catch(() => {});
  const runtime = import(/* @vite-ignore */ `${runtimeUrl}pyodide.mjs`) as Promise<typeof import('pyodide')>;
  const [pyodide, pysolver] = await Promise.all([
    runtime.then(({ loadPyodide }) => loadPyodide({ indexURL: runtimeUrl })),
    fetch(packageUrl).then((response) => response.arrayBuffer()),
  ]);
  call = connect(pyodide, new Uint8Array(pysolver), (done) => post({ kind: 'progress', done }));
  post({ kind: 'ready' });
}

self.onmessage = ({ data: message }: MessageEvent<ToWorker>) => {
  if (message.kind === 'start') {
    start(message).catch((error) => post({ kind: 'failed', cause: 'download', detail: String(error) }));
    return;
  }
  try {
    const { reply, buffers } = call(message);
    post(
      { kind: 'reply', reply },
      buffers.map((view) => view.buffer),
    );
  } catch (error) {
    const detail = String(error);
    post({ kind: 'failed', cause: /MemoryError|alloc/i.test(detail) ? 'memory' : 'crash', detail });
  }
};
