import { ART, type Figure, OUTLINE } from './art';

export const Portrait = ({ figure, size }: { figure: Figure; size: number }) => (
  <svg
    viewBox="0 0 100 100"
    width={size}
    height={size}
    style={{ flex: 'none', verticalAlign: 'middle' }}
    stroke-width={OUTLINE.width}
    stroke-linejoin="round"
    stroke-linecap="round"
    aria-hidden="true"
  >
    {ART[figure].map(({ path, fill, outlined }) => (
      <path key={path} d={path} fill={fill} stroke={outlined ? OUTLINE.colour : 'none'} />
    ))}
  </svg>
);
