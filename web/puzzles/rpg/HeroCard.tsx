import type { Hero, Summary } from './model';
import { Portrait } from './Portrait';

export function HeroCard({ hero, summary: { slots, effects } }: { hero: Hero; summary: Summary }) {
  const worn = Array.from({ length: slots }, (_, slot) => hero.accessories[slot]);
  return (
    <div class="rpg-hero" data-testid="hero">
      <div class="rpg-level">
        <Portrait figure={hero.hp ? 'hero' : 'grave'} size={52} />
        <strong>Level {hero.level}</strong>
      </div>
      <dl>
        <Gauge name="HP" value={hero.hp} most={hero.max_hp} />
        <Gauge name="EXP" value={hero.exp} most={hero.exp_needed} />
        <div>
          <dt>Attack</dt>
          <dd>{`${hero.attack}+${hero.weapon}`}</dd>
        </div>
        <div>
          <dt>Defence</dt>
          <dd>{`${hero.defence}+${hero.armour}`}</dd>
        </div>
      </dl>
      <ul aria-label="Accessories">
        {worn.map((code, slot) => (
          <li
            key={slot}
            class={code ? 'worn' : ''}
            title={code ? `${code} ${effects[code]}` : 'An empty slot'}
          >
            {code}
            <span class="hidden">{code ? ` ${effects[code]}` : 'empty'}</span>
          </li>
        ))}
      </ul>
    </div>
  );
}

const Gauge = ({ name, value, most }: { name: string; value: number; most: number }) => (
  <div class={`rpg-gauge ${name.toLowerCase()}`} style={{ '--share': value / most }}>
    <dt>{name}</dt>
    <dd>{`${value}/${most}`}</dd>
  </div>
);
