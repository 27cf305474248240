// Random sessions in two tabs, beside a plain model of what the user should see and be able to find again.
import fc from 'fast-check';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import type { KeptContent, Values } from '../../web/state/content';
import type { Document } from '../../web/state/document';
import type { Shelf } from '../../web/state/shelf';
import { Disk, enter, generated, OPENING, Tab } from './tab';

beforeAll(() => void vi.useFakeTimers());
afterAll(() => void vi.useRealTimers());

type Kind = 'input' | 'program';
interface Sheet {
  text: string;
  recipe: Values | null;
  options: Values;
  answer: string;
}
type Step = { from: Sheet; to: Sheet } | { sheet: Sheet; before: Partial<Sheet>; after: Partial<Sheet> };

const sheet = (parts: Partial<Sheet>): Sheet => ({
  text: '',
  recipe: null,
  options: {},
  answer: '',
  ...parts,
});
const sorted = (values: Values) => JSON.stringify(Object.entries(values).sort());
const keyOf = ({ text, recipe, options, answer }: Sheet) =>
  JSON.stringify([recipe ?? text, sorted(options), answer]);
const sheetOf = ({ attachments, ...content }: KeptContent) =>
  sheet({ ...content, answer: attachments?.answer ?? '' });
const isBlank = ({ text, recipe }: Sheet) => !recipe && !text.trim();
const without = (options: Values, name: string) =>
  Object.fromEntries(Object.entries(options).filter(([key]) => key !== name));

/** What one shelf of one tab should hold. `owed` is all that the user has entered and not changed or deleted. */
class Expected {
  open: Sheet;
  private done: Step[] = [];
  private undone: Step[] = [];
  /** Tells only which sheet a draft that is opened again is. */
  private readonly seen = new WeakMap<Document, Sheet>();

  constructor(
    readonly shelf: Shelf,
    readonly owed: Set<string>,
  ) {
    this.open = sheetOf(shelf.document.peek().content()!);
  }

  change(parts: Partial<Sheet>) {
    this.owed.delete(keyOf(this.open));
    Object.assign(this.open, parts);
    if (!isBlank(this.open)) this.owed.add(keyOf(this.open));
  }

  edit(after: Partial<Sheet>) {
    const { text, recipe, options } = this.open;
    if (keyOf({ ...this.open, ...after }) === keyOf(this.open)) return;
    this.step({ sheet: this.open, before: { text, recipe, options }, after });
    this.change(after);
  }

  show(to: Sheet) {
    this.step({ from: this.open, to });
    this.open = to;
  }

  add(to: Sheet) {
    if (keyOf(to) !== keyOf(this.open)) this.show(to);
    this.owed.add(keyOf(to));
  }

  following(parts: Partial<Sheet>): Sheet {
    const { options, answer } = this.open;
    const inherited = without(without(options, 'goal'), 'language');
    return sheet({ options: isBlank(this.open) ? options : inherited, answer, ...parts });
  }

  reopened(listed: KeptContent) {
    const known = this.seen.get(this.shelf.document.peek());
    if (known !== this.open) this.show(known ?? sheetOf(listed));
    expect(keyOf(this.open)).toBe(keyOf(sheetOf(listed)));
  }

  travel(way: 'undo' | 'redo') {
    const [source, target] = way === 'undo' ? [this.done, this.undone] : [this.undone, this.done];
    const step = source.pop();
    if (!step) return;
    target.push(step);
    if ('sheet' in step) this.change(way === 'undo' ? step.before : step.after);
    else this.open = way === 'undo' ? step.from : step.to;
  }

  check() {
    const document = this.shelf.document.peek();
    this.seen.set(document, this.open);
    expect(keyOf(sheetOf(document.content()!))).toBe(keyOf(this.open));
    expect([this.shelf.canUndo.value, this.shelf.canRedo.value].join()).toBe(
      [this.done.length > 0, this.undone.length > 0].join(),
    );
  }

  private step(step: Step) {
    this.done.push(step);
    this.undone = [];
  }
}

class Session {
  readonly disk = new Disk();
  readonly owed = { input: new Set<string>(), program: new Set<string>() };
  readonly tabs = [this.openTab(), this.openTab()];
  private words = 0;

  openTab() {
    const tab = new Tab(this.disk);
    const input = new Expected(tab.workspace.inputs, this.owed.input);
    return { tab, input, program: new Expected(tab.testing.programs, this.owed.program), tested: '' };
  }

  word = () => `w${++this.words}`;

  /** Rule one: whatever the user entered can still be reached. */
  checkReachable() {
    for (const kind of ['input', 'program'] as const) {
      const listed = this.tabs.flatMap((tab) =>
        tab[kind].shelf.drafts.list().map((draft) => keyOf(sheetOf(draft))),
      );
      expect([...this.owed[kind]].filter((key) => !listed.includes(key))).toEqual([]);
    }
  }

  /** Rule two: whatever is shown belongs to what is open, or is marked as out of date. */
  checkShown() {
    for (const side of this.tabs) {
      const { solving, document } = side.tab.workspace;
      side.input.check();
      side.program.check();
      const { text, recipe, options } = side.input.open;
      const source = recipe ? generated(recipe) : text;
      const about = (shown: Values) => `${shown.source as string} ${sorted(shown.options as Values)}`;
      const open = about({ source, options });
      if (!solving.outdated.value) {
        expect(about(solving.solved.value!.summary as Values)).toBe(open);
        expect(document.text.value).toBe(source);
      }
      if (solving.output.value) expect(about(JSON.parse(solving.output.value.text) as Values)).toBe(open);
      if (solving.status.value === 'faulty') expect(solving.fault.value!.message).toBe(source);
      const result = side.tab.testing.result.value;
      if (result)
        expect(side.tab.testing.changesSince(result).length === 0).toBe(side.tested === basisOf(side));
    }
  }
}

type Side = Session['tabs'][number];
const basisOf = ({ input, program, tab }: Side) =>
  [keyOf(program.open), sorted(input.open.options), tab.testing.settings.value.seconds].join();

interface Move {
  session: Session;
  side: Side;
  /** The shelf that the move is made on, unless it is only for inputs. */
  on: Expected;
  pick: number;
}

function typeAtEnd({ on, session, pick }: Move) {
  const word = session.word() + (pick % 5 ? '' : '!');
  const document = on.shelf.document.peek();
  if (document.awaitsGenerator.peek()) {
    enter(on.shelf, word, 'input.type', 'end');
    return on.add(on.following({ text: word }));
  }
  const text = document.text.peek() + word;
  for (const letter of word) enter(on.shelf, letter, 'input.type', 'end');
  on.edit({ text, recipe: null });
}

function pasteOverAll({ on, session }: Move) {
  const text = session.word();
  enter(on.shelf, text, 'input.paste', 'all');
  on.add(on.following({ text }));
}

function example({ side, pick }: Move) {
  const content =
    pick % 2 ? { text: OPENING, options: {} } : { recipe: { seed: 0 }, options: { goal: 'far' } };
  side.input.shelf.show(content);
  side.input.show(sheetOf(content));
}

const MOVES: Record<string, (move: Move) => void | Promise<unknown>> = {
  typeAtEnd,
  pasteOverAll,
  example,
  deleteAll({ on }) {
    if (!on.shelf.document.peek().text.peek()) return;
    enter(on.shelf, '', 'delete.selection', 'all');
    on.show(on.following({}));
  },
  openFile({ on, session }) {
    const text = session.word();
    on.shelf.replace({ text });
    on.add(on.following({ text }));
  },
  setOption({ on, side, pick }) {
    const name = on === side.input ? ['goal', 'reading'][pick % 2]! : 'language';
    const value = [undefined, 'a', 'b'][pick % 3];
    on.shelf.edit({ options: { [name]: value } });
    on.edit({ options: { ...without(on.open.options, name), ...(value && { [name]: value }) } });
  },
  generate({ side, pick }) {
    side.tab.workspace.generate({ seed: pick });
    side.input.add(side.input.following({ recipe: { seed: pick }, answer: '' }));
  },
  typeAnswer({ side, session }) {
    const answer = side.input.open.answer + session.word();
    side.input.shelf.attach('answer', answer);
    side.input.change({ answer });
  },
  openAnswerFile({ side: { input }, session }) {
    const answer = session.word();
    input.shelf.attachAnother('answer', answer);
    if (input.open.answer) input.add({ ...input.open, answer });
    else input.change({ answer });
  },
  openFailingInput({ side, session, pick }) {
    const content = { text: session.word(), options: {}, attachments: { answer: session.word() } };
    side.input.shelf.add({ ...content, view: { step: pick } });
    side.input.add(sheetOf(content));
    expect(side.tab.workspace.playback.position.value).toBe(pick);
  },
  async selectThenPaste(move) {
    const agent = move.side.tab.workspace.viewState('agent', 0);
    agent.value = move.pick + 1;
    pasteOverAll({ ...move, on: move.side.input });
    expect(agent.value).toBe(0);
    await MOVES.undo!({ ...move, on: move.side.input });
    expect(agent.value).toBe(move.pick + 1);
  },
  async paint({ side: { tab, input }, session }) {
    await tab.settle();
    const [text, words] = [tab.workspace.document.text.peek(), [session.word(), session.word()]];
    for (const word of words) void tab.workspace.edit(word, {});
    await tab.settle();
    if (text.includes('!')) return;
    input.edit({ text: `${text} ${words[0]}`, recipe: null });
    input.edit({ text: `${text} ${words.join(' ')}`, recipe: null });
  },
  /** The stroke was aimed at a board that is gone, whichever came first. */
  async paintAsTheInputChanges(move) {
    const { tab, input } = move.side;
    await tab.settle();
    const acts = [
      () => void tab.workspace.edit('stroke', {}),
      () => [typeAtEnd, pasteOverAll, example][move.pick % 3]!({ ...move, on: input }),
    ];
    for (const act of move.pick % 2 ? acts : acts.reverse()) act();
    await tab.settle();
  },
  openDraft({ on, pick }) {
    const drafts = on.shelf.drafts.list();
    const draft = drafts[pick % drafts.length];
    if (!draft) return;
    on.shelf.openDraft(draft.id);
    on.reopened(draft);
  },
  deleteDraft({ on, pick }) {
    const drafts = on.shelf.drafts.list();
    const draft = drafts[pick % drafts.length];
    if (!draft) return;
    on.shelf.deleteDraft(draft.id);
    on.owed.delete(keyOf(sheetOf(draft)));
  },
  undo: ({ on }) => (on.shelf.undo(), on.travel('undo')),
  redo: ({ on }) => (on.shelf.redo(), on.travel('redo')),
  runTests({ side }) {
    side.tab.testing.result.value = { basis: side.tab.testing.basis() };
    side.tested = basisOf(side);
  },
  setSeconds: ({ side, pick }) =>
    void (side.tab.testing.settings.value = { plan: {}, seconds: 1 + (pick % 2) }),
  pythonAnswers: ({ side }) => side.tab.python.answerOne(),
  async wait({ side: { tab } }) {
    await tab.settle();
    expect(tab.workspace.solving.status.value).not.toBe('solving');
  },
  fillOrFreeStorage: ({ session: { disk } }) => void (disk.full = !disk.full),
  lookForEverything: ({ session }) => session.checkReachable(),
  reload({ session, side }) {
    side.tab.store.flush();
    const wasOpen = side.input.shelf.drafts
      .list()
      .find(({ id }) => id === side.input.shelf.drafts.idOf(side.tab.workspace.document));
    // Only after the warning may anything be lost, and only what the list calls not stored.
    if (side.tab.store.atRisk.value)
      for (const { shelf, owed } of [side.input, side.program])
        for (const draft of shelf.drafts.list()) if (!draft.stored) owed.delete(keyOf(sheetOf(draft)));
    side.tab.close();
    const again = (session.tabs[session.tabs.indexOf(side)] = session.openTab());
    if (wasOpen && !session.disk.full) expect(keyOf(again.input.open)).toBe(keyOf(sheetOf(wasOpen)));
  },
};

const moves = fc.record({
  name: fc.constantFrom(...Object.keys(MOVES), 'undo', 'undo', 'openDraft', 'typeAtEnd'),
  tab: fc.constantFrom(0, 0, 1),
  kind: fc.constantFrom<Kind>('input', 'input', 'program'),
  pick: fc.nat(29),
});

test('nothing entered is lost, and nothing shown is about something else', async () => {
  const holds = fc.asyncProperty(fc.array(moves, { maxLength: 50, size: 'max' }), async (plan) => {
    vi.clearAllTimers();
    const session = new Session();
    for (const { name, tab, kind, pick } of plan) {
      // Far enough apart to be separate undo steps, yet with no timer having fired.
      vi.setSystemTime(Date.now() + 1000);
      const side = session.tabs[tab]!;
      await MOVES[name]!({ session, side, on: side[kind], pick });
      session.checkShown();
    }
    session.checkReachable();
    for (const side of [...session.tabs]) await MOVES.reload!({ session, side, on: side.input, pick: 0 });
    session.checkReachable();
  });
  await fc.assert(holds, { seed: 1, numRuns: Number(process.env.GRIDWALK_SESSIONS ?? 2000) });
});
