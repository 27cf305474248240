// The user's own problem. A draft's text is its name, and its attachments are the files of its folder.
import { batch, computed, signal } from '@preact/signals';
import { starters } from 'virtual:starters';
import type { Attachments } from '../../state/content';
import type { Shared } from '../../state/link';
import { Shelf } from '../../state/shelf';
import type { Store } from '../../state/storage';
import { say } from '../../ui/toast';
import { isZip, nameOf, type Picked, zipped } from '../dropped';
import { askJudge } from '../jobs';
import { asLanguage, fileFor, type Language, languageOfFile, recognised } from '../languages';
import { Tester } from '../tester';

export const ROLES = ['correct', 'generator', 'validator', 'checker'] as const;
export type Role = (typeof ROLES)[number];
export const EXAMPLES: Record<string, string> = {
  array: 'Largest sum of neighbours',
  grid: 'Counting islands',
  graph: 'A graph',
  cases: 'Many cases in one file',
};
/** Where a link keeps the user's own program. No problem has such a file, as names with a dot first are litter. */
const OWN_PROGRAM = '.program/';

function exampleOf(shape: string) {
  const files = starters[shape]!;
  const parts = ROLES.map((role) => `${role}.py`).filter((path) => path in files);
  return {
    problem: {
      text: EXAMPLES[shape]!,
      attachments: Object.fromEntries(parts.map((path) => [path, files[path]!])),
    },
    program: { text: files['rejected.py']! },
    input: { text: files['sample.in']! },
  };
}

const isExamples = (text: string | undefined) =>
  Object.values(starters).some((files) => Object.values(files).includes(text!));

/** Results are stored, and each names its problem by this in place of all its files. */
function fingerprint(files: Attachments): string {
  const text = JSON.stringify(Object.entries(files).sort());
  let [one, two] = [0x811c9dc5, 0];
  for (let at = 0; at < text.length; at++) {
    one = Math.imul(one ^ text.charCodeAt(at), 0x01000193);
    two = (Math.imul(two, 31) + (one >>> 7)) | 0;
  }
  return [text.length, one, two].join();
}

export class OwnProblem {
  readonly shelf: Shelf;
  readonly inputs: Shelf;
  readonly tester: Tester;
  readonly files = computed(() => this.shelf.document.value.attachments.value);
  /** The document that came from a link, if any. */
  readonly linked = signal<unknown>(null);
  private readonly print = computed(() => fingerprint(this.files.value));

  constructor(store: Store) {
    const opening = exampleOf('array');
    this.shelf = new Shelf(store, 'problem', { opening: opening.problem });
    const isExample = !this.shelf.drafts.idOf(this.shelf.document.peek());
    this.inputs = new Shelf(store, 'problem-input', isExample ? { opening: opening.input } : {});
    const options = () => this.shelf.document.value.options.value;
    this.tester = new Tester(store, {
      name: 'problem',
      puzzle: null,
      inputs: this.inputs,
      basis: () => ({ ...options(), files: this.print.value }),
      forPython: () => ({ puzzle: '', options: options(), files: this.files.value }),
      open: ({ input }) => this.inputs.add({ text: input }),
      show: ({ input }) => this.inputs.show({ text: input }),
    });
    if (isExample && this.tester.isBlank) this.tester.programs.show(opening.program);
  }

  /** A Kattis package gives roles by folder, so there the four boxes do not apply. */
  get isFlat() {
    return !('problem.yaml' in this.files.value);
  }

  pathOf(role: Role): string | undefined {
    const start = role === 'validator' || role === 'checker' ? `${role}.` : role;
    const paths = Object.keys(this.files.value).sort();
    return paths.find(
      (path) => path.toLowerCase().startsWith(start) && !/\/|\.h(pp)?$/.test(path) && languageOfFile(path),
    );
  }

  /** A text that takes the place of the whole of the old one leaves that in a draft, and sets the language. */
  write(role: Role, text: string, isAnother: boolean) {
    const [path, files] = [this.pathOf(role), this.files.peek()];
    const old = path && files[path];
    const stem = path?.replace(/\.[^.]*$/, '') ?? role;
    const [guess, before] = [recognised(text), recognised(old ?? '')];
    // A text is taken for Python until it shows a sign, so typing can still turn it into C++.
    const turns = path && before === languageOfFile(path) && guess !== before && guess !== 'python';
    const next = !path || isAnother || turns ? fileFor(stem, guess) : path;
    batch(() => {
      if (path && isAnother && !isExamples(old)) this.shelf.attachAnother(path, text);
      if (path && path !== next) this.shelf.attach(path, '');
      this.shelf.attach(next, text);
      if (isAnother && isExamples(old) && role !== 'validator') this.leaveExample();
    });
  }

  /** The example's validator would refuse every input of another problem. */
  private leaveExample() {
    if (Object.values(EXAMPLES).includes(this.shelf.document.peek().text.peek()))
      this.shelf.edit({ text: 'My problem' });
    if (!isExamples(this.files.peek()['validator.py'])) return;
    this.shelf.attach('validator.py', '');
    say('The example’s validator was taken out, as it fits only the example.');
  }

  setLanguage(role: Role, language: Language) {
    const path = this.pathOf(role)!;
    const [text, next] = [this.files.peek()[path]!, fileFor(path.replace(/\.[^.]*$/, ''), language)];
    batch(() => {
      this.shelf.attachAnother(next, text);
      if (next !== path) this.shelf.attach(path, '');
    });
  }

  openExample(shape: string) {
    const { problem, program, input } = exampleOf(shape);
    batch(() => {
      this.shelf.show(problem);
      this.tester.programs.show(program);
      this.inputs.show(input);
    });
  }

  startAnew() {
    batch(() => {
      this.shelf.show({ text: 'My problem' });
      this.inputs.show({ text: '' });
      if (isExamples(this.tester.programs.document.peek().text.peek()))
        this.tester.programs.show({ text: '' });
    });
  }

  /** A folder or a zip is another problem. Loose files join this one, and one dropped on a box fills it. */
  async openFiles(given: Picked | Promise<Picked>, role?: Role) {
    const source = await zipped(given);
    const dropped = await given;
    const { files, left_out: leftOut } = await askJudge('read_files', { source });
    const paths = Object.keys(files);
    const hasRole = (start: string) => paths.some((path) => path.startsWith(start));
    const isWhole =
      isZip(dropped) ||
      [...dropped.keys()].some((path) => path.includes('/')) ||
      (hasRole('correct') && hasRole('generator'));
    batch(() => {
      if (isWhole && paths.length) {
        this.startAnew();
        this.shelf.add({ text: nameOf(dropped, 'My problem').replace(/\.zip$/i, ''), attachments: files });
      } else if (role && paths.length === 1 && !/\.h(pp)?$/.test(paths[0]!)) {
        this.write(role, files[paths[0]!]!, true);
        const language = languageOfFile(paths[0]!);
        if (language) this.setLanguage(role, language);
      } else for (const path of paths) this.shelf.attachAnother(path, files[path]!);
    });
    if (leftOut.length)
      say(
        `Left out, as they are not text: ${leftOut.slice(0, 5).join(', ')}${leftOut.length > 5 ? '…' : '.'}`,
      );
  }

  shared(withProgram: boolean): Shared {
    const { text, options } = this.shelf.document.peek();
    const { files, main, language } = this.tester.program.peek();
    const program = Object.entries(withProgram ? files : {}).map(
      ([path, source]) => [OWN_PROGRAM + path, source] as const,
    );
    return {
      text: text.peek(),
      options: options.peek(),
      attachments: { ...this.files.peek(), ...Object.fromEntries(program) },
      view: withProgram ? { main, language } : {},
    };
  }

  /** Runs nothing. */
  openLink({ view: { main, language }, options, attachments = {}, ...source }: Shared) {
    const entries = Object.entries(attachments);
    const own = entries.flatMap(([path, text]) =>
      path.startsWith(OWN_PROGRAM) ? [[path.slice(OWN_PROGRAM.length), text] as const] : [],
    );
    const { [String(main)]: program, ...beside } = Object.fromEntries(own);
    batch(() => {
      this.startAnew();
      const files = Object.fromEntries(entries.filter(([path]) => !path.startsWith(OWN_PROGRAM)));
      this.shelf.show({ text: 'text' in source ? source.text : '', options, attachments: files });
      this.linked.value = this.shelf.document.peek();
      if (typeof program === 'string')
        this.tester.programs.show({
          text: program,
          options: { language: asLanguage(language), name: main },
          attachments: beside,
        });
    });
  }
}
