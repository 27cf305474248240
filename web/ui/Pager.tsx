import { IconButton } from './Button';
import { NumberBox } from './controls';
import { capitalised, figure } from './words';

interface Props {
  /** What is counted: 'level'. */
  noun: string;
  count: number;
  /** From 0. */
  index: number;
  onChange: (index: number) => void;
  /** About the one on show. */
  aside: string;
}

/** Steps through the grids of one input. */
export function Pager({ noun, count, index, onChange, aside }: Props) {
  return (
    <div class="pager">
      {count > 1 && (
        <>
          <strong aria-hidden="true">{capitalised(noun)}</strong>
          <IconButton
            icon="left"
            label={`Previous ${noun}`}
            disabled={!index}
            onClick={() => onChange(index - 1)}
          />
          <NumberBox
            label={capitalised(noun)}
            value={index + 1}
            min={1}
            max={count}
            onChange={(number) => onChange(number - 1)}
          />
          <IconButton
            icon="right"
            label={`Next ${noun}`}
            disabled={index === count - 1}
            onClick={() => onChange(index + 1)}
          />
          <span class="grow">of {figure(count)}</span>
        </>
      )}
      <span class="aside">{aside}</span>
    </div>
  );
}
