// Editors as components.
import { EditorView } from '@codemirror/view';
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Shelf } from '../state/shelf';
import { IconButton } from '../ui/Button';
import { colourAs, fileState } from './codemirror';
import { type Language, languageOfFile } from './languages';

export function Editor({ view, language }: { view: EditorView; language?: Language }) {
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => box.current!.replaceChildren(view.dom), [view]);
  useEffect(() => void (language && colourAs(view, language)), [view, language]);
  return <div class="editor" ref={box} />;
}

interface FileProps {
  label: string;
  hint?: string;
  text: string;
  language?: Language;
  onChange: (text: string, isAnother: boolean) => void;
}

export function FileEditor(props: FileProps) {
  const { label, hint = '', text, language } = props;
  const latest = useRef(props);
  latest.current = props;
  const freshState = () =>
    fileState({ label, hint, text, onChange: (...change) => latest.current.onChange(...change) });
  const view = useMemo(() => new EditorView({ state: freshState() }), [label]);
  useLayoutEffect(() => () => view.destroy(), [view]);
  useLayoutEffect(() => {
    if (view.state.doc.eq(view.state.toText(text))) return;
    // It is another draft's text, which the old one's undo must not reach.
    view.setState(freshState());
    colourAs(view, language);
  }, [view, text]);
  return <Editor view={view} language={language} />;
}

/** The files that go with a shelf's open document, one at a time. */
export function OtherFiles({ shelf, paths, label }: { shelf: Shelf; paths: string[]; label: string }) {
  const [chosen, choose] = useState('');
  const path = paths.includes(chosen) ? chosen : paths[0];
  if (path === undefined) return null;
  // A file with no text is no file, so an emptied one keeps a line's end.
  const change = (text: string, isAnother: boolean) =>
    shelf[isAnother ? 'attachAnother' : 'attach'](path, text || '\n');
  return (
    <>
      <div class="row">
        <select
          class="grow"
          aria-label={label}
          value={path}
          onChange={(event) => choose(event.currentTarget.value)}
        >
          {paths.map((one) => (
            <option key={one}>{one}</option>
          ))}
        </select>
        <IconButton icon="trash" label={`Remove ${path}`} onClick={() => shelf.attachAnother(path, '')} />
      </div>
      <FileEditor
        label={path}
        text={shelf.document.value.attachments.value[path]!}
        language={languageOfFile(path)}
        onChange={change}
      />
    </>
  );
}
