// Files in and out of the page.
import { say } from '../ui/toast';
import { MAX_EDITABLE } from './document';
import type { Workspace } from './workspace';

/** One byte past Python's limit: enough for it to refuse the file, without the page holding all of it. */
const MOST_READ = 128 * 2 ** 20 + 1;

/** Null if this is not text that the editor can show. */
function decoded(bytes: Uint8Array): string | null {
  const littleEndian = (bytes[0] === 0xff && bytes[1] === 0xfe) || bytes[1] === 0;
  const bigEndian = (bytes[0] === 0xfe && bytes[1] === 0xff) || bytes[0] === 0;
  for (const encoding of littleEndian ? ['utf-16le'] : bigEndian ? ['utf-16be'] : ['utf-8', 'windows-1252']) {
    try {
      const text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
      return text.includes('\0') ? null : text;
    } catch {
      // Not this encoding.
    }
  }
  return null;
}

/** The text of a small file such as an answer or a program. Says so and returns null if there is none. */
export async function readText(file: File): Promise<string | null> {
  const text = await file
    .slice(0, MOST_READ)
    .arrayBuffer()
    .then(
      (buffer) => decoded(new Uint8Array(buffer)),
      () => null,
    );
  if (text === null) say(`${file.name} could not be read as text.`);
  return text;
}

export async function openFile(workspace: Workspace, file: File) {
  try {
    const bytes = new Uint8Array(await file.slice(0, MOST_READ).arrayBuffer());
    const text = bytes.length <= MAX_EDITABLE ? decoded(bytes) : null;
    workspace.open(text === null ? { name: file.name, bytes } : { text }, { draft: 'new' });
  } catch {
    say(`${file.name} could not be read.`);
  }
}

export function download(name: string, content: BlobPart, type = 'text/plain') {
  const href = URL.createObjectURL(new Blob([content], { type }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 30_000);
}

export function downloadInput({ puzzle, file, document }: Workspace) {
  download(`${puzzle.name}.in`, file.peek()?.bytes ?? document.text.peek());
}

/** Returns whether the browser allowed it. */
export async function copy(text: string, what: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    say(`${what} copied.`);
    return true;
  } catch {
    say('The browser did not allow copying.');
    return false;
  }
}
