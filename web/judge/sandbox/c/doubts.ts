// Where this compiler still differs from g++. A failure that may come from there is not the program's.
import { bare } from './tokens.ts';

/** Errors that g++ gives too. */
const PLAIN_ERRORS = [
  /^(expected |extraneous |unexpected |unterminated |missing terminating |invalid suffix |invalid digit )/,
  /^(use of undeclared identifier|unknown type name|no template named) '(?!_|u_?int|ulong|tree|gp_|rope)/,
  /^(redefinition of '\w+'$|too (many|few) arguments to function call|expression is not assignable)/,
  /^(subscripted value is not|array subscript is not an integer|called object type|member reference )/,
  /^(no member named '[a-z]\w*' in '|invalid operands to binary expression \('(int|double|float)' and '(int|double|float)'\))/,
  /^(cannot assign to variable|function definition is not allowed here|'(break|continue)' statement not in)/,
  /^(invalid preprocessing directive|void function '\w+' should not return a value)/,
];

/** Why a failed build may not be the program's fault, or nothing. */
export function doubtOfErrors(messages: string, sources: Record<string, string>): string {
  const [, file = '', error = ''] = /^(?:\.\/)?(.*?):\d+:\d+: (?:fatal )?error: (.*)/m.exec(messages) ?? [];
  const header = /^'(.*)' file not found/.exec(error)?.[1];
  if (header) return `the page's compiler has no ${header}`;
  const missing = /undefined symbol: (.*)/.exec(messages)?.[1];
  if (missing && /^(main|__main_argc_argv|__original_main)$|^[a-z]\w*\(/.test(missing)) return '';
  const code = Object.values(sources).map(bare).join(' ');
  const isPlain = Object.hasOwn(sources, file) && PLAIN_ERRORS.some((plain) => plain.test(error));
  const isNewer = /in namespace 'std|'(print|println|format|contains|asm|concept|requires)'/.test(error);
  const hasNewWords = /\b(concept|requires|char8_t|co_await|consteval|constinit|asm|__asm__)\b/.test(code);
  return isPlain && !isNewer && !hasNewWords
    ? ''
    : "the page's compiler is Clang, and g++ may take what it refuses";
}

const LINKED: [RegExp, string][] = [
  [
    /^std::__2::unordered_\w+<.*>::c?begin\b/m,
    'it walks through an unordered container, whose order is not the same here as with g++',
  ],
  [
    /^(powl|expl|exp2l|logl|log2l|log10l)$/m,
    'it takes powers or logarithms of a long double, which are less exact here than with g++',
  ],
];

const WRITTEN: [RegExp, string][] = [
  [
    /[\w>}] \( (?:[^;{}()]* , )?(?<![.>] )\b(\w+) \( \) , (?:[^;{}()]* , )?\1 \( \)/,
    "it makes the same call twice among one function's arguments, and g++ takes those from right to left",
  ],
  [
    /(?:long|ll|size_t|# define int long[^]*\bint) (\w+) = [^;]*\. r?find(?:_\w+)? \([^]*?\b\1 (?:[=!] = - 1|< 0|> = 0)/,
    'it compares a string position with -1 in a 64-bit variable, and positions have 32 bits here',
  ],
  [/\( (?:long long|long|ll) \) &/, 'it takes an address as a number, and addresses have 32 bits here'],
];

/** Why a wrong answer of a program that did build may not be its fault, or nothing. */
export function doubtOfProgram(sources: string[], symbols: string, warnings: string): string {
  if (warnings.includes('-Wunsequenced'))
    return 'it changes and reads one variable in no fixed order, and g++ may choose another';
  if (warnings.includes('function signature mismatch'))
    return 'it calls a function otherwise than it is declared, which WebAssembly does not allow';
  const code = sources.map(bare).join(' ');
  const found =
    LINKED.find(([pattern]) => pattern.test(symbols)) ?? WRITTEN.find(([pattern]) => pattern.test(code));
  return found?.[1] ?? '';
}

export const doubtOfTime = (sources: string[]) =>
  sources.some((source) => bare(source).includes('long double'))
    ? 'it uses long double, which is many times slower here than with g++'
    : '';

export const mayCatch = (sources: string[]) => sources.some((source) => /\bcatch \(/.test(bare(source)));
