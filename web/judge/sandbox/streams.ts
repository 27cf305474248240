// What one run prints.

const KEPT_ERRORS = 4000;

export class Streams {
  output = '';
  /** Only the end is kept. */
  errors = '';
  private room: number;
  private readonly decoders = {
    output: new TextDecoder('utf-8', { ignoreBOM: true }),
    errors: new TextDecoder(),
  };

  constructor(outputLimit: number) {
    this.room = outputLimit;
  }

  /** False once the output is past its limit. */
  print(bytes: Uint8Array): boolean {
    this.output += this.decoders.output.decode(bytes.subarray(0, Math.max(0, this.room)), { stream: true });
    return (this.room -= bytes.length) >= 0;
  }

  complain = (bytes: Uint8Array) => {
    const text = this.decoders.errors.decode(bytes.subarray(-KEPT_ERRORS), { stream: true });
    this.errors = (this.errors + text).slice(-KEPT_ERRORS);
  };
}
