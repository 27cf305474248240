// A class's marks, with the same rows and downloads as the command line's.
import type { Based } from '../state/testing';
import { Button } from '../ui/Button';
import { download } from '../ui/files';
import { reportFailure } from '../ui/queries';
import { counted } from '../ui/words';
import { Command, HowToInstall, useJudge } from './controls';
import { askJudge } from './jobs';
import { OutOfDate, toneOf } from './Report';
import type { Result, Tester } from './tester';

const INPUT_LINES = 7;
const XLSX = 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet';

function excerpt(input: string) {
  const lines = input.slice(0, 2000).trimEnd().split('\n');
  return [...lines.slice(0, INPUT_LINES), ...(lines.length > INPUT_LINES ? ['…'] : [])].join('\n');
}

export function ClassTable({ tester }: { tester: Tester }) {
  const { results, size } = tester.marks.value;
  const [{ name }, { puzzle }, rows] = [tester.subject, tester.setup, results.map(({ row }) => row)];
  const saveCsv = () =>
    askJudge('csv', { rows }).then((text) => download(`${name}-marks.csv`, text, 'text/csv'));
  const saveXlsx = () =>
    askJudge('xlsx', { puzzle, rows }).then((bytes) => download(`${name}-marks.xlsx`, bytes.slice(), XLSX));
  const hasStudents = rows.some(({ student }) => student);
  const unjudged = rows.filter(({ verdict }) => verdict === 'unjudged').length;
  return (
    <div class="class-table stack">
      <div class="row">
        <h3 class="grow" aria-live="polite">
          {results.length} of {size} {hasStudents ? 'students' : 'files'} marked
        </h3>
        <Button
          look="quiet"
          icon="download"
          disabled={!rows.length}
          onClick={() => void saveCsv().catch(reportFailure)}
        >
          CSV
        </Button>
        <Button
          look="quiet"
          icon="download"
          disabled={!rows.length}
          onClick={() => void saveXlsx().catch(reportFailure)}
        >
          Excel
        </Button>
      </div>
      {results[0] && <OutOfDate tester={tester} changes={tester.changesSince(results[0])} />}
      {tester.marks.refused.value && (
        <p class="note warning">The browser has not stored these marks. Download them before you leave.</p>
      )}
      <table aria-label="Marks">
        <thead>
          <tr>
            <th scope="col">{hasStudents ? 'Student' : 'File'}</th>
            <th scope="col">Verdict and mistake</th>
            <th scope="col">Score</th>
            <th scope="col">Failing input</th>
          </tr>
        </thead>
        <tbody>
          {results.map((result, index) => (
            <Row key={index} tester={tester} result={result} />
          ))}
        </tbody>
      </table>
      {rows.length === size && <Groups puzzle={puzzle} tester={tester} />}
      {unjudged > 0 && (
        <>
          <p>
            {counted(unjudged, 'program')} could not be judged here. The command line marks every language.{' '}
            <HowToInstall tester={tester} />
          </p>
          <Command
            tester={tester}
            verb="grade"
            target={results[0]!.from ?? 'FOLDER'}
            testId="class-command"
          />
        </>
      )}
    </div>
  );
}

function Row({ tester, result }: { tester: Tester; result: Based<Result> }) {
  const { outcome, row } = result;
  return (
    <tr>
      <th scope="row">
        <button
          type="button"
          class="link"
          title="Open the program and its failing input"
          aria-pressed={tester.result.value?.row === row}
          onClick={() => tester.openRow(result)}
        >
          {result.owner}
        </button>
      </th>
      <td>
        <strong class={toneOf(result)}>{result.headline}</strong>
        <span class="aside">
          {row.score === null
            ? tester.explained(row.finding)
            : row.tests > 0 && `${row.passed} of ${row.tests} passed`}
        </span>
        {outcome.diagnosis.map(({ name }) => (
          <code key={name}>{name}</code>
        ))}
      </td>
      <td>{row.score}</td>
      <td>{toneOf(result) === 'danger' && outcome.input && <pre>{excerpt(outcome.input)}</pre>}</td>
    </tr>
  );
}

function Groups({ tester, puzzle }: { tester: Tester; puzzle: string }) {
  const groups = useJudge('grouped', { puzzle, rows: tester.marks.value.results.map(({ row }) => row) });
  if (!groups?.length) return null;
  return (
    <>
      <h3>What to explain again</h3>
      <ul class="findings">
        {groups.map(({ mistake, description, students }) => (
          <li key={mistake + description}>
            <strong>{mistake}</strong> ({students.length}) {tester.explained(description)}{' '}
            <span class="aside">{students.join(', ')}</span>
          </li>
        ))}
      </ul>
    </>
  );
}
