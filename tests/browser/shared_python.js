// Lets one real Pyodide worker serve page after page of a profile, for profiles.py. This runs first in each page.
// The keeper's page owns the worker. In every other page, the engine's `new Worker` gets a line to it.
const channel = () => new BroadcastChannel('shared-python');

if (location.search === '?keeper') {
  const line = channel();
  let worker, state, client;
  const tell = (message) => line.postMessage({ to: client, message });
  line.onmessage = ({ data: { from, url, message } }) => {
    if (message.kind !== 'start') {
      if (from !== client) return;
      state = 'busy';
      return worker.postMessage(message);
    }
    client = from;
    if (state === 'ready' || state === 'reply') return tell({ kind: 'ready' });
    if (state === 'starting') return;
    // Work that was abandoned, or a failure, costs a new worker here as it does in the page.
    worker?.terminate();
    state = 'starting';
    worker = new Worker(url, { type: 'module' });
    worker.onmessage = ({ data }) => {
      if (data.kind !== 'progress') state = data.kind;
      tell(data);
    };
    worker.postMessage({ ...message, lifeline: 'keeper' });
  };
} else if (window === top) {
  window.Worker = new Proxy(Worker, {
    construct(Real, [url, options]) {
      if (!(url instanceof URL && url.pathname.includes('/assets/worker-'))) return new Real(url, options);
      const [line, from] = [channel(), crypto.randomUUID()];
      const send = (message) => line.postMessage({ from, url: url.href, message });
      const forLife = (message) => new Promise(() => send(message));
      const worker = {
        postMessage: (message) =>
          message.kind === 'start'
            ? navigator.locks.request(message.lifeline, () => forLife(message))
            : send(message),
        terminate: () => line.close(),
      };
      line.onmessage = ({ data }) => data.to === from && worker.onmessage?.({ data: data.message });
      return worker;
    },
  });
}
