// Answers the judge's asks, with one runtime for each language that the page can run.
import { CRuntime } from './c/runtime';
import { asRun, type Ask, type Program, type Run, type Runtime, type Watch } from './messages';
import { PythonRuntime } from './python/runtime';

const RUNTIMES: Record<string, new () => Runtime> = { python: PythonRuntime, c: CRuntime, cpp: CRuntime };
/** Enough for a problem's programs and the one under test. */
const MOST_OPEN = 8;

export class Sandbox {
  /** Programs of different names never share a worker, so a student's cannot reach the reference. */
  private readonly open = new Map<string, Runtime>();

  async run(ask: Ask, watch: Watch): Promise<Run> {
    return (
      this.runtimeOf(ask.program)?.run(ask, watch) ?? asRun({ cause: 'the page runs only Python, C and C++' })
    );
  }

  warm(program: Program, signal: AbortSignal) {
    this.runtimeOf(program)?.warm?.(signal);
  }

  private runtimeOf({ language, name }: Program): Runtime | null {
    if (!Object.hasOwn(RUNTIMES, language)) return null;
    const key = JSON.stringify([language, name]);
    const runtime = this.open.get(key) ?? new RUNTIMES[language]!();
    this.open.delete(key);
    this.open.set(key, runtime);
    for (const [oldest, idle] of [...this.open].slice(0, -MOST_OPEN)) {
      idle.dispose();
      this.open.delete(oldest);
    }
    return runtime;
  }

  dispose() {
    for (const runtime of this.open.values()) runtime.dispose();
    this.open.clear();
  }
}
