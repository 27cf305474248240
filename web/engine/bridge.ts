// The JavaScript end of `pysolver/bridge.py`. The worker and the build both use it.
import type { PyodideAPI } from 'pyodide';
import type { PyCallable, PyProxy } from 'pyodide/ffi';
import type { Reply, Request } from './messages.ts';

const CONNECT = `
from pysolver.bridge import Bridge

def connect(report):
    bridge = Bridge(report)
    return lambda method, arguments, data=None: bridge.call(method, arguments, None if data is None else data.to_bytes())

connect`;

export type Call = (request: Request) => { reply: Reply; buffers: ArrayBufferView[] };

/** Lets Python import from a zip file. */
export function addPackages(pyodide: PyodideAPI, name: string, zip: Uint8Array) {
  pyodide.FS.writeFile(`/${name}.zip`, zip);
  pyodide.runPython(`import sys; sys.path.insert(0, "/${name}.zip")`);
}

export function connect(pyodide: PyodideAPI, pysolver: Uint8Array, report: (done: number) => void): Call {
  addPackages(pyodide, 'pysolver', pysolver);
  const call = (pyodide.runPython(CONNECT) as PyCallable)(report) as PyCallable;
  return ({ method, args, data }) => {
    const result = call(method, JSON.stringify(args), data) as PyProxy;
    try {
      const [json, buffers] = result.toJs({ create_pyproxies: false }) as [string, ArrayBufferView[]];
      const revive = (_key: string, value: { $buffer?: number } | null) =>
        value?.$buffer === undefined ? value : buffers[value.$buffer];
      return { reply: JSON.parse(json, buffers.length ? revive : undefined) as Reply, buffers };
    } finally {
      result.destroy();
    }
  };
}
