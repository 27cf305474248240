// The text that `pysolver solve` prints.
import { copy, download } from './files';
import { reportFailure } from './queries';
import type { Workspace } from '../state/workspace';
import { IconButton } from './Button';
import { say } from './toast';
import { figure } from './words';

/** A string in JavaScript cannot be much longer. */
const MOST_OUTPUT = 400_000_000;

export function Output({ workspace: { solving, puzzle } }: { workspace: Workspace }) {
  const output = solving.output.value;
  const withWhole = (use: (text: string) => unknown) => () => {
    if (output?.complete) return void use(output.text);
    solving.solved
      .peek()!
      .output(MOST_OUTPUT)
      .then(({ text, complete }) =>
        complete ? use(text) : say('This output is too long for the page. Use the command line.'),
      )
      .catch(reportFailure);
  };
  return (
    <div class="output">
      <div class="output-head">
        <h3>Output</h3>
        <IconButton
          icon="copy"
          label="Copy output"
          disabled={!output}
          onClick={withWhole((text) => copy(text, 'Output'))}
        />
        <IconButton
          icon="download"
          label="Download output"
          disabled={!output}
          onClick={withWhole((text) => download(`${puzzle.name}.out`, text))}
        />
      </div>
      <pre
        data-testid="output"
        role="region"
        aria-label="Output"
        aria-busy={!output && solving.status.value !== 'faulty'}
        tabIndex={0}
      >
        {output?.text}
      </pre>
      {output && !output.complete && (
        <p class="aside">
          The first {figure(output.text.length)} characters. Copy or download gives them all.
        </p>
      )}
    </div>
  );
}
