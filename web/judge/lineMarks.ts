// The lines of a file that a compiler's messages or a traceback point at.

export interface LineMark {
  line: number;
  severity: 'error' | 'warning';
  message: string;
}

const COMPILER = /^(.+?):(\d+):\d+: (?:(?:fatal |runtime )?error: (.*)|note: in instantiation)/gm;
const TRACEBACK = /^ *File "(.*)", line (\d+)/gm;

export function marksIn(errors: string, file: string): LineMark[] {
  const mark = (line: string, message: string) => ({
    line: Number(line),
    severity: 'error' as const,
    message,
  });
  const messages = [...errors.matchAll(COMPILER)];
  const own = messages.filter(([, name]) => name === file);
  // An error inside a library's template belongs to the line that asked for the template.
  if (own.length) return own.map(([, , line, message]) => mark(line!, message ?? messages[0]![3] ?? ''));
  const frame = [...errors.matchAll(TRACEBACK)].findLast(([, name]) => name === file);
  const last = errors.trimEnd().split('\n').at(-1)!;
  return frame ? [mark(frame[2]!, /^\S/.test(last) ? last : 'It was stopped here.')] : [];
}
