// Small form controls.
import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { Icon, type IconName } from './icons';

interface SwitchProps {
  on: boolean;
  onChange: (on: boolean) => void;
  title?: string;
  children: ComponentChildren;
}

export const Switch = ({ on, onChange, title, children }: SwitchProps) => (
  <label class="switch" title={title}>
    <input
      type="checkbox"
      role="switch"
      checked={on}
      onChange={(event) => onChange(event.currentTarget.checked)}
    />
    <span>{children}</span>
  </label>
);

export interface Choice<T> {
  value: T;
  label: string;
  icon?: IconName;
}

interface SegmentsProps<T> {
  label: string;
  choices: Choice<T>[];
  value: T;
  onChange: (value: T) => void;
}

/** One of a few. Where room is short, a choice with an icon shows only that. */
export const Segments = <T extends string>({ label, choices, value, onChange }: SegmentsProps<T>) => (
  <div class="segments" role="group" aria-label={label}>
    {choices.map((choice) => (
      <button
        key={choice.value}
        type="button"
        title={choice.label}
        aria-pressed={choice.value === value}
        onClick={() => onChange(choice.value)}
      >
        {choice.icon && <Icon name={choice.icon} />}
        <span>{choice.label}</span>
      </button>
    ))}
  </div>
);

interface NumberProps {
  label: string;
  value: number;
  min: number;
  max: number;
  step?: 'any';
  onChange: (value: number) => void;
}

/** Reports each valid number as it is typed, and leaves unfinished typing alone. */
export function NumberBox({ label, value, onChange, ...limits }: NumberProps) {
  const [typed, setTyped] = useState<{ text: string; over: number } | null>(null);
  const onInput = ({ currentTarget: box }: { currentTarget: HTMLInputElement }) => {
    const valid = box.value !== '' && box.validity.valid;
    setTyped({ text: box.value, over: valid ? box.valueAsNumber : value });
    if (valid) onChange(box.valueAsNumber);
  };
  return (
    <input
      type="number"
      class="number"
      style={{ '--digits': Math.max(2, Math.min(String(limits.max).length, String(value).length + 1)) }}
      aria-label={label}
      value={typed?.over === value ? typed.text : value}
      onInput={onInput}
      onBlur={() => setTyped(null)}
      {...limits}
    />
  );
}
