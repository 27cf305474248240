// One program's result: verdict, mistake, and the smallest input that shows it.
import { useLayoutEffect, useRef } from 'preact/hooks';
import { download } from '../ui/files';
import type { Based, Basis } from '../state/testing';
import { Button, IconButton } from '../ui/Button';
import { Icon } from '../ui/icons';
import { capitalised, counted } from '../ui/words';
import type { Result } from './results';
import type { Tester } from './tester';

const MOST_SHOWN = 5000;
const SLOWER =
  'Python is slower in a browser. If the program is only slow, raise the time limit under Settings.';

export function toneOf({ outcome: { verdict } }: Result) {
  return verdict === 'accepted' ? 'good' : ['unjudged', 'skipped'].includes(verdict) ? 'neutral' : 'danger';
}

const PARTS = { program: 'the program', problem: 'the readings', settings: 'the settings' };

export function OutOfDate({ changes }: { changes: (keyof Basis)[] }) {
  if (!changes.length) return null;
  const parts = capitalised(new Intl.ListFormat('en-GB').format(changes.map((part) => PARTS[part])));
  return (
    <p class="note warning">
      {parts} {changes.join() === 'program' ? 'has' : 'have'} changed since this test. Run it again for a
      verdict.
    </p>
  );
}

export function Report({ tester, result }: { tester: Tester; result: Based<Result> }) {
  const { outcome, headline, file } = result;
  const { verdict, input, diagnosis } = outcome;
  const tone = toneOf(result);
  const failing = tone === 'danger' ? input : null;
  const notes = [outcome.caveat, ...outcome.hints, verdict === 'timeout' ? SLOWER : ''].filter(Boolean);
  const heading = useRef<HTMLParagraphElement>(null);
  useLayoutEffect(() => {
    if (file) heading.current!.scrollIntoView({ block: 'nearest' });
  }, [result, file]);
  const changes = tester.changesSince(result);
  const shown = changes.length ? 'neutral' : tone;
  return (
    <>
      <p class={`verdict ${shown}`} ref={heading}>
        {shown !== 'neutral' && <Icon name={shown === 'good' ? 'check' : 'close'} />}
        {file && `${file}: `}
        {changes.length ? 'Out of date' : headline}
      </p>
      <OutOfDate changes={changes} />
      {changes.length > 0 && tone !== 'good' && <h3>Before the change: {headline.toLowerCase()}</h3>}
      {shown === 'good' && <p>All {counted(outcome.tests, 'test')} passed.</p>}
      {diagnosis.map(({ name, description, turn, input: example }) => (
        <div key={name} class="note warning">
          <p>
            <code>{name}</code> {tester.explained(description)}
            {turn !== null && ` It first matters in turn ${turn}.`}
          </p>
          {example !== input && (
            <Button onClick={() => tester.openOnBoard(result, example, '', turn)}>
              Open an input that shows it
            </Button>
          )}
        </div>
      ))}
      {outcome.findings.length > 0 && (
        <ul class="findings">
          {outcome.findings.map((finding) => (
            <li key={finding}>{tester.explained(finding)}</li>
          ))}
        </ul>
      )}
      {notes.map((note) => (
        <p key={note} class="note">
          {tester.explained(note)}
        </p>
      ))}
      {outcome.errors.trim() && <Listing title="Errors" text={outcome.errors} />}
      {failing !== null && (
        <>
          <div class="row">
            <Button look="primary" onClick={() => tester.openOnBoard(result, failing, outcome.actual ?? '')}>
              Open on the board
            </Button>
            <IconButton
              icon="download"
              label="Download the failing input"
              onClick={() => download(`${tester.workspace.puzzle.name}-failing.in`, failing)}
            />
          </div>
          <Listing title="Smallest failing input" text={failing} />
          <div class="listings">
            <Listing title="A right answer" text={outcome.expected ?? ''} />
            <Listing title="The program printed" text={outcome.actual ?? ''} />
          </div>
          {!diagnosis.length && (
            <p class="aside">No mistake in the catalogue reproduces what this program does.</p>
          )}
        </>
      )}
    </>
  );
}

const Listing = ({ title, text }: { title: string; text: string }) => (
  <div class="listing">
    <h3>{title}</h3>
    <pre role="region" aria-label={title} tabIndex={0}>
      {text.length > MOST_SHOWN ? `${text.slice(0, MOST_SHOWN)}…` : text || <i>nothing</i>}
    </pre>
  </div>
);
