import { Glossary } from '../../ui/Glossary';

const PARTS = [
  ['Right program', 'Gives the right answers. A brute force will do, as the inputs can be small'],
  ['Generator', 'Prints one random input. Its only argument is the seed, and one seed must give one input'],
  [
    'Validator',
    'Optional. Reads an input, and ends with status 0 if it is legal. It lets any input be shrunk',
  ],
  [
    'Checker',
    'Optional, for many right answers. Called with the files INPUT OUTPUT ANSWER: 0 accepts, 1 refuses',
  ],
];

export default function Help() {
  return (
    <>
      <p>
        “Run tests” tries your program on generated inputs until it fails. It then shrinks that input, and
        looks for the line to blame. Programs read standard input and print to standard output.
      </p>
      <Glossary entries={PARTS} />
      <p>
        In place of pasting, drop a Kattis package, or a folder or zip with files named <code>correct*</code>,{' '}
        <code>generator*</code>, <code>validator.*</code> and <code>checker.*</code>. Fixed tests are{' '}
        <code>NAME.in</code> and <code>NAME.out</code>.
      </p>
      <p>
        Python, C and C++ run in this page. For Java, Kotlin, Rust, Go, JavaScript and C#, it gives the
        command that does the same on your machine.
      </p>
    </>
  );
}
