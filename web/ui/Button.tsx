import type { ComponentChildren } from 'preact';
import { Icon, type IconName } from './icons';

interface Common {
  onClick?: () => void;
  disabled?: boolean;
  /** Set on a button that stays down. */
  pressed?: boolean;
}

export const IconButton = ({ icon, label, pressed, ...rest }: Common & { icon: IconName; label: string }) => (
  <button
    type="button"
    class="button quiet square"
    aria-label={label}
    title={label}
    aria-pressed={pressed}
    {...rest}
  >
    <Icon name={icon} />
  </button>
);

interface ButtonProps extends Common {
  icon?: IconName;
  look?: 'plain' | 'primary' | 'quiet';
  type?: 'button' | 'submit';
  title?: string;
  children: ComponentChildren;
}

export const Button = ({
  icon,
  look = 'plain',
  type = 'button',
  pressed,
  children,
  ...rest
}: ButtonProps) => (
  <button type={type} class={`button ${look}`} aria-pressed={pressed} {...rest}>
    {icon && <Icon name={icon} />}
    <span>{children}</span>
  </button>
);

/** Opens the browser's file chooser; call it from a click. */
export function chooseFiles(onFiles: (files: File[]) => void, multiple = false) {
  const input = Object.assign(document.createElement('input'), { type: 'file', multiple });
  input.onchange = () => input.files?.length && onFiles([...input.files]);
  input.click();
}
