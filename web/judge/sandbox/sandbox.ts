// A disposable home for one pasted program: a worker inside a frame that has no origin and no network.
import { runtimeUrl } from 'virtual:python';
import desktop from './desktop.py?raw';
import harness from './harness.py?raw';
import { type Ask, ENDINGS, type Load, type Run } from './messages';
import workerUrl from './worker?worker&url';

const RUNTIME_FILES = [
  'pyodide.mjs',
  'pyodide.asm.mjs',
  'pyodide.asm.wasm',
  'pyodide-lock.json',
  'python_stdlib.zip',
];
const START_SECONDS = 120;
/** The worker ends a run itself if it can. After this much longer, the frame goes. */
const GRACE_SECONDS = 2;

// A worker from a data: URL inherits the frame's policy, which one from a file would not.
const POLICY =
  "default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval' blob: data:; worker-src blob: data:";
const FRAME = `<meta http-equiv="Content-Security-Policy" content="${POLICY}"><script>
addEventListener('message', ({ data, ports }) => {
  window.worker = new Worker('data:text/javascript,' + encodeURIComponent(data), { type: 'module' });
  worker.postMessage(null, ports);
}, { once: true });
</script>`;

async function fetched(url: string): Promise<Response> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} answered ${response.status}`);
  return response;
}

async function download() {
  const entry = async (name: string) =>
    [name, await (await fetched(runtimeUrl + name)).arrayBuffer()] as const;
  const [worker, files] = await Promise.all([
    fetched(workerUrl).then((response) => response.text()),
    Promise.all(RUNTIME_FILES.map(entry)),
  ]);
  return { worker, runtime: Object.fromEntries(files) };
}

let downloaded: Awaited<ReturnType<typeof download>> | undefined;

/** The program can tamper with its worker, so a reply is only ever read as plain text. */
function asRun(reply: unknown, seconds = 0): Run {
  const fields = Object(reply) as Record<string, unknown>;
  const text = (key: string) => (typeof fields[key] === 'string' ? fields[key] : '');
  const ending = ENDINGS.find((known) => known === fields.ending) ?? 'unjudged';
  return { ending, output: text('output'), errors: text('errors'), cause: text('cause'), seconds };
}

export class Sandbox {
  private frame: HTMLIFrameElement | null = null;
  private port: MessagePort | null = null;

  /** Once `signal` is aborted, the program is gone and every call rejects. */
  constructor(
    private readonly program: string,
    private readonly signal: AbortSignal,
  ) {
    signal.addEventListener('abort', () => this.dispose());
  }

  /** Ends as `finished` if the program is ready to run. */
  async load(): Promise<Run> {
    try {
      downloaded ??= await download();
    } catch {
      return asRun({ cause: 'Python could not be downloaded, so check the connection' });
    }
    this.signal.throwIfAborted();
    const { worker, runtime } = downloaded;
    const { port1, port2 } = new MessageChannel();
    const frame = Object.assign(document.createElement('iframe'), { hidden: true, title: 'Sandbox' });
    frame.sandbox.add('allow-scripts');
    frame.srcdoc = FRAME;
    frame.onload = () => frame.contentWindow!.postMessage(worker, '*', [port2]);
    document.body.append(frame);
    [this.frame, this.port] = [frame, port1];
    const modules = { 'harness.py': harness, 'desktop.py': desktop };
    const late = { cause: 'Python did not start in the sandbox' };
    return this.exchange({ runtime, modules, program: this.program }, START_SECONDS, late);
  }

  async run(ask: Ask): Promise<Run> {
    const loaded = this.frame ? null : await this.load();
    if (loaded && loaded.ending !== 'finished') return loaded;
    return this.exchange(ask, ask.seconds + GRACE_SECONDS, { ending: 'timeout' });
  }

  /** Removing the frame ends its worker, however busy it is. */
  dispose() {
    this.port?.close();
    this.frame?.remove();
    this.frame = this.port = null;
  }

  private async exchange(message: Load | Ask, seconds: number, late: Partial<Run>): Promise<Run> {
    this.signal.throwIfAborted();
    const [port, started] = [this.port!, performance.now()];
    const reply = await new Promise<unknown>((resolve) => {
      const settle = (value: unknown) => {
        clearTimeout(timer);
        this.signal.removeEventListener('abort', settle);
        resolve(value);
      };
      const timer = setTimeout(settle, 1000 * seconds, late);
      this.signal.addEventListener('abort', settle);
      port.onmessage = ({ data }) => settle(data);
      port.postMessage(message);
    });
    this.signal.throwIfAborted();
    const run = asRun(reply, (performance.now() - started) / 1000);
    if (reply === late || run.ending === 'unjudged') this.dispose();
    return run;
  }
}
