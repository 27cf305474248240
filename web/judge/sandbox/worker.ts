// Runs a pasted program. This file becomes a data: URL, so it can import nothing but types.
import type { PyodideAPI } from 'pyodide';
import type { Ask, Load, Reply } from './messages';

const KEPT_ERRORS = 4000;
const SIGINT = 2;
const POLLS_PER_CLOCK = 200;

type Settings = NonNullable<Parameters<typeof import('pyodide').loadPyodide>[0]>;
let harness: { load(program: string): string; run(input: string): string };
let current = newRun(Infinity, Infinity);

function newRun(seconds: number, room: number) {
  return {
    deadline: performance.now() + 1000 * seconds,
    room,
    stopped: null as 'timeout' | 'output-limit' | null,
    output: '',
    errors: '',
  };
}

async function startPython({ runtime }: Load): Promise<PyodideAPI> {
  const text = (name: string) => new TextDecoder().decode(runtime[name]);
  const script = (name: string) =>
    import(/* @vite-ignore */ `data:text/javascript,${encodeURIComponent(text(name))}`);
  const blockedFetch = self.fetch.bind(self);
  self.fetch = (url) => {
    const name = (url as URL | string).toString().split('/').pop()!;
    return Promise.resolve(new Response(runtime[name], { headers: { 'Content-Type': 'application/wasm' } }));
  };
  const { loadPyodide } = (await script('pyodide.mjs')) as typeof import('pyodide');
  const core = (await script('pyodide.asm.mjs')) as { default: Settings['createPyodideModule'] };
  const pyodide = await loadPyodide({
    indexURL: 'https://sandbox.invalid/',
    lockFileContents: text('pyodide-lock.json'),
    createPyodideModule: core.default,
  });
  self.fetch = blockedFetch;
  return pyodide;
}

function capture(pyodide: PyodideAPI) {
  const [outputDecoder, errorDecoder] = [new TextDecoder(), new TextDecoder()];
  pyodide.setStdout({
    write(bytes: Uint8Array) {
      current.output += outputDecoder.decode(bytes.subarray(0, Math.max(0, current.room)), { stream: true });
      if ((current.room -= bytes.length) < 0) current.stopped ??= 'output-limit';
      return bytes.length;
    },
  });
  pyodide.setStderr({
    write(bytes: Uint8Array) {
      const text = errorDecoder.decode(bytes.subarray(-KEPT_ERRORS), { stream: true });
      current.errors = (current.errors + text).slice(-KEPT_ERRORS);
      return bytes.length;
    },
  });
}

/**
 * Python polls this "buffer" for signals. Answering from the clock ends a run without shared memory and
 * without a new sandbox, and shows the line that the program had reached.
 */
function interruptWhenDue(pyodide: PyodideAPI) {
  let polls = 0;
  const buffer = {
    get 0() {
      if (++polls % POLLS_PER_CLOCK) return 0;
      if (performance.now() > current.deadline) current.stopped ??= 'timeout';
      return current.stopped ? SIGINT : 0;
    },
    set 0(_cleared: number) {},
  };
  pyodide.setInterruptBuffer(buffer as unknown as Int32Array);
}

async function load(request: Load): Promise<Reply> {
  const pyodide = await startPython(request);
  pyodide.FS.mkdir('/sandbox');
  for (const [name, source] of Object.entries(request.modules))
    pyodide.FS.writeFile(`/sandbox/${name}`, source);
  capture(pyodide);
  harness = pyodide.runPython(
    'import sys; sys.path.append("/sandbox"); __import__("harness")',
  ) as typeof harness;
  interruptWhenDue(pyodide);
  return JSON.parse(harness.load(request.program)) as Reply;
}

function run({ input, seconds, output_limit }: Ask): Reply {
  current = newRun(seconds, output_limit);
  const reply = JSON.parse(harness.run(input)) as Reply;
  const { output, errors, stopped } = current;
  return { ...reply, ending: stopped ?? reply.ending, output, errors: errors + (reply.errors ?? '') };
}

self.onmessage = ({ ports: [port] }) => {
  port!.onmessage = async ({ data }: MessageEvent<Load | Ask>) => {
    try {
      port!.postMessage('program' in data ? await load(data) : run(data));
    } catch (error) {
      const cause = /call stack|recursion/i.test(String(error))
        ? 'its recursion is deeper than Python in a browser can go'
        : `Python in the browser failed (${String(error).slice(0, 200)})`;
      port!.postMessage({ ending: 'unjudged', cause } satisfies Reply);
    }
  };
};
