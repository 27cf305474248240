import { download } from '../ui/files';
import { reportFailure } from '../ui/queries';
import type { Based } from '../state/testing';
import { Button, IconButton } from '../ui/Button';
import { OutOfDate, toneOf } from './Report';
import { askJudge, type Result } from './results';
import type { Tester } from './tester';

const INPUT_LINES = 7;

function excerpt(input: string) {
  const lines = input.trimEnd().split('\n');
  return [...lines.slice(0, INPUT_LINES), ...(lines.length > INPUT_LINES ? ['…'] : [])].join('\n');
}

export function ClassTable({
  tester,
  results,
  size,
}: {
  tester: Tester;
  results: Based<Result>[];
  size: number;
}) {
  const save = () =>
    askJudge<string>('csv', { marks: results.map(({ mark }) => mark) })
      .then((text) => download(`${tester.workspace.puzzle.name}-marks.csv`, text, 'text/csv'))
      .catch(reportFailure);
  return (
    <div class="class-table">
      <div class="row">
        <h3 class="grow" aria-live="polite">
          {results.length} of {size} files marked
        </h3>
        <Button look="quiet" icon="download" disabled={!results.length} onClick={() => void save()}>
          CSV
        </Button>
        <IconButton
          icon="trash"
          label="Forget the marks"
          disabled={tester.busy.value}
          onClick={() => (tester.marks.value = { results: [], size: 0 })}
        />
      </div>
      {results[0] && <OutOfDate changes={tester.changesSince(results[0])} />}
      {tester.marks.refused.value && (
        <p class="note warning">The browser has not stored these marks. Download the CSV to keep them.</p>
      )}
      <table aria-label="Marks">
        <thead>
          <tr>
            <th scope="col">File</th>
            <th scope="col">Verdict and mistake</th>
            <th scope="col">Failing input</th>
          </tr>
        </thead>
        <tbody>
          {results.map((result, index) => {
            const { outcome } = result;
            return (
              <tr key={index}>
                <th scope="row">
                  <button
                    type="button"
                    title="Show the details"
                    aria-pressed={tester.result.value === result}
                    onClick={() => (tester.result.value = result)}
                  >
                    {result.file}
                  </button>
                </th>
                <td>
                  <strong class={toneOf(result)}>{result.headline}</strong>
                  {outcome.tests > 0 && (
                    <span class="aside">
                      {outcome.passed} of {outcome.tests} passed
                    </span>
                  )}
                  {outcome.diagnosis.map(({ name }) => (
                    <code key={name}>{name}</code>
                  ))}
                </td>
                <td>{toneOf(result) === 'danger' && outcome.input && <pre>{excerpt(outcome.input)}</pre>}</td>
              </tr>
            );
          })}
        </tbody>
      </table>
    </div>
  );
}
