// Below the result: the test's settings, and the ways to test other languages and whole classes.
import { strToU8, zipSync } from 'fflate';
import type { ComponentChildren } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { copy, download } from '../ui/files';
import { reportFailure } from '../ui/queries';
import { merged } from '../state/content';
import type { OptionSpec } from '../state/puzzle';
import { Button, chooseFiles, IconButton } from '../ui/Button';
import { PLAN_LABELS } from '../ui/controlNames';
import { NumberBox } from '../ui/controls';
import { OptionsForm } from '../ui/OptionsForm';
import { askJudge } from './results';
import type { Tester } from './tester';

export const More = ({ tester }: { tester: Tester }) => (
  <div class="program-more">
    <Fold title="Settings">
      <Settings tester={tester} />
    </Fold>
    <Fold title="Another language">
      <OtherLanguages tester={tester} />
    </Fold>
    <Fold title="A whole class">
      <p>
        Drop several Python files here, or choose them. Each gets the same tests, in a sandbox of its own.
      </p>
      <div class="row">
        <Button icon="open" onClick={() => chooseFiles((files) => void tester.markClass(files), true)}>
          Choose the files
        </Button>
      </div>
    </Fold>
  </div>
);

/** Its content exists only while it is open, so a closed one asks Python nothing. */
function Fold({ title, children }: { title: string; children: ComponentChildren }) {
  const [open, setOpen] = useState(false);
  return (
    <details onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{title}</summary>
      {open && <div class="stack">{children}</div>}
    </details>
  );
}

function useJudge<T>(query: string, args: object): T | undefined {
  const [value, setValue] = useState<T>();
  useEffect(() => {
    const wanted = new AbortController();
    setValue(undefined);
    askJudge<T>(query, args, wanted.signal).then(setValue, reportFailure);
    return () => wanted.abort();
  }, [query, JSON.stringify(args)]);
  return value;
}

function Settings({ tester: { settings, workspace } }: { tester: Tester }) {
  const { plan, seconds } = settings.value;
  const specs = useJudge<OptionSpec[]>('form', { puzzle: workspace.puzzle.name });
  return (
    <div class="options">
      <div class="field">
        <span>Seconds for each run</span>
        <NumberBox
          label="Seconds for each run"
          value={seconds}
          min={0.1}
          max={600}
          step="any"
          onChange={(seconds) => (settings.value = { plan, seconds })}
        />
      </div>
      <OptionsForm
        specs={specs ?? []}
        values={plan}
        labels={PLAN_LABELS}
        onChange={(changed) => (settings.value = { plan: merged(plan, changed), seconds })}
      />
    </div>
  );
}

function OtherLanguages({ tester }: { tester: Tester }) {
  const { puzzle, options, plan } = tester.bench;
  const start = useJudge<string>('command', tester.bench);
  const command = start && `${start} ./your-program`;
  async function saveTests() {
    const files = await askJudge<Record<string, string>>('test_files', { puzzle, options, plan });
    const entries = Object.entries(files).map(([name, text]) => [name, strToU8(text)] as const);
    download(`${puzzle}-tests.zip`, zipSync(Object.fromEntries(entries), { level: 1 }), 'application/zip');
  }
  return (
    <>
      <p>
        The command line gives any program the same test. Install it with <code>pip install .</code> in a
        clone of Gridwalk.
      </p>
      <div class="row">
        <code class="command grow" data-testid="command">
          {command?.split(/(?<= )/).map((word, index) => (
            <span key={index}>{word}</span>
          ))}
        </code>
        <IconButton
          icon="copy"
          label="Copy the command"
          disabled={!command}
          onClick={() => void copy(command!, 'Command')}
        />
      </div>
      <p>Or run it on the test set yourself, and paste an output under “Check an answer”.</p>
      <div class="row">
        <Button icon="download" onClick={() => void saveTests().catch(reportFailure)}>
          Download the test set
        </Button>
      </div>
    </>
  );
}
