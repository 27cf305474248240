// Just enough of C's tokens to rewrite words and leave comments, strings and every line number alone.

const TOKEN =
  /(\s+|\/\/(?:\\\r?\n|.)*|\/\*[^]*?\*\/|#[ \t]*include.*)|(?:u8|[uUL])?R"([^(\s]*)\([^]*?\)\2"|"(?:\\[^]|[^"\\\n])*"|'(?:\\.|[^'\\\n])+'|\.?\d(?:[eEpP][+-]|'\w|[\w.])*|[\p{L}_$][\p{L}\p{N}_$]*|->|::|[^]/gu;

export interface Token {
  text: string;
  /** The spaces, comments and includes that come before it. */
  gap: string;
}

/** The last token is empty, and holds the gap at the end. */
export function tokensOf(source: string): Token[] {
  const tokens: Token[] = [];
  let gap = '';
  for (const [text, skipped] of source.matchAll(TOKEN)) {
    if (skipped) gap += text;
    else {
      tokens.push({ text, gap });
      gap = '';
    }
  }
  return [...tokens, { text: '', gap }];
}

/** `change` gets a token's text and a way to look at its neighbours. */
export function rewritten(
  source: string,
  change: (text: string, near: (offset: number) => string) => string | undefined,
): string {
  const tokens = tokensOf(source);
  return tokens
    .map(({ text, gap }, at) => gap + (change(text, (offset) => tokens[at + offset]?.text ?? '') ?? text))
    .join('');
}

/** The code alone, with one space between tokens, for patterns to search. */
export const bare = (source: string) =>
  tokensOf(source)
    .map(({ text }) => (/^["']/.test(text) ? '""' : text))
    .join(' ');
