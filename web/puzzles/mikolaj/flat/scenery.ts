import { COLOURS as C, WALLS, type Weather } from '../colours';
import { cycle } from '../motion';
import { type Pen, STAR } from './pen';

export function fir(pen: Pen, decorated = false): void {
  pen.shadow(36);
  pen.shape('M-6 0V-20H6V0Z', C.brown);
  for (const [y, size] of [
    [-14, 1],
    [-46, 0.8],
    [-75, 0.58],
  ] as const) {
    pen.at({ y }, () => {
      // The bough is scaled but its outline is not, so that all three match.
      const s = (n: number) => (n * size).toFixed(1);
      const bough = `M0 ${s(-66)}Q${s(20)} ${s(-24)} ${s(45)} ${s(-6)}Q0 ${s(10)} ${s(-45)} ${s(-6)}Q${s(-20)} ${s(-24)} 0 ${s(-66)}Z`;
      pen.shape(bough, C.pine, () =>
        pen.at({ size }, () => {
          pen.wash('M0-70L50-20 32-18Q26-8 17-19Q8-8-1-19Q-11-7-19-18Q-28-7-34-16L-50-14Z', '#f2f7ff');
          if (size > 0.6) pen.wash('M0-70L26-34Q0-22-26-34Z', C.pine);
        }),
      );
    });
  }
  if (!decorated) return;
  [
    [-27, -20],
    [2, -16],
    [27, -21],
    [-14, -50],
    [15, -51],
    [1, -79],
  ].forEach(([x = 0, y = 0], index) => {
    pen.glow(x, y, 13, C.glow);
    pen.dot(x, y, 4.4, cycle([C.red, C.gold, C.pink], index));
  });
  pen.glow(0, -118, 36, C.glow);
  pen.at({ y: -118, size: 1.1 }, () => pen.shape(STAR, C.gold));
}

function lamplit(pen: Pen, x: number, y: number): void {
  pen.glow(x, y, 24, C.gold);
  pen.at({ x, y }, () => {
    pen.shape('M-8 9V-3Q-8-10 0-10T8-3V9Z', C.glow);
    pen.line('M0-10V9M-8 0H8', C.brown, 1.8);
  });
}

export function cottage(pen: Pen, look: number): void {
  pen.shadow(62);
  for (const puff of [0, 1, 2]) pen.dot(28 + 7 * puff * puff, -112 - 15 * puff, 6 + 3 * puff, '#ffffff50');
  pen.shape('M20-60V-96H35V-50Z', '#b5554d');
  pen.limb('M20-97H35', C.white, 4);
  pen.shape('M-44 0V-48L0-88 44-48V0Z', cycle(WALLS, look), () => {
    pen.wash('M-44-46L0-90 44-46Z', '#a9694a');
    pen.line('M-22-68V-46M22-68V-46M-44-46H44', C.brown, 2);
  });
  pen.limb('M-52-43Q-24-64 0-90Q24-64 52-43', C.white, 10);
  pen.shape('M10 0V-22Q10-33 21-33T32-22V0Z', C.wine);
  pen.dot(27, -15, 1.8, C.gold);
  lamplit(pen, -19, -24);
  pen.ball(0, -61, 6, C.glow);
}

export function church(pen: Pen): void {
  pen.shadow(80);
  pen.shape('M-10 0V-52H74V0Z', C.cream);
  pen.shape('M-10-48V-84H60L82-48Q70-42 60-48Q48-41 36-48Q24-41 12-48Z', C.white);
  pen.shape('M-38 0V-118H10V0Z', C.cream, () => pen.line('M-38-74H10', C.hemp, 3));
  pen.line('M-14-172V-194M-21-186H-7', C.gold, 3.6);
  pen.shape('M-34-120C-52-146-20-154-14-175C-8-154 24-146 6-120Z', C.teal, () => {
    pen.wash('M-44-142Q-34-134-27-143Q-20-134-13-143Q-5-134 1-143Q8-136 16-142L-14-180Z', C.white);
  });
  pen.limb('M-40-118H12', C.white, 4);
  pen.shape('M-26 0V-24Q-26-38-14-38T-2-24V0Z', C.brown);
  pen.ball(-14, -56, 8, C.white);
  pen.line('M-14-61V-56H-10', C.ink, 1.8);
  for (const [x, y] of [
    [-14, -96],
    [28, -24],
    [56, -24],
  ] as const)
    lamplit(pen, x, y);
}

export function snowman(pen: Pen): void {
  pen.shadow(34);
  pen.pair(() => pen.line('M16-52L40-66M33-62L35-72M33-62L44-60', C.brown, 3.4));
  for (const [y, radius] of [
    [-21, 26],
    [-52, 19],
    [-78, 16],
  ] as const) {
    pen.ball(0, y, radius, C.frost, radius * 0.9);
    pen.dot(2, y - 2, radius - 4.5, C.white, radius * 0.9 - 4);
  }
  for (const [x, y] of [
    [2, -50],
    [2, -41],
    [2, -24],
    [-4, -81],
    [7, -81],
  ] as const)
    pen.dot(x, y, 2.2, C.ink);
  pen.wash('M1-79L21-74 1-73Z', C.orange);
  pen.limb('M-13-66Q0-60 13-66M-9-63L-13-48', C.green, 4.5);
  pen.at({ x: -2, y: -90, turn: -0.16 }, () => {
    pen.line('M13-12C25-15 24-2 13-4');
    pen.shape('M-13 0V-17H13V0Z', C.red, () => [-6, 5].forEach((x) => pen.dot(x, -9 + x / 2, 2.4, C.white)));
    pen.limb('M-15 0H15', C.white, 2);
  });
}

export function lantern(pen: Pen): void {
  pen.dot(0, 0, 52, C.glow + '50', 15);
  pen.glow(0, -104, 70, C.gold);
  pen.limb('M0-2V-90M-7-1H7', C.soot, 3);
  pen.shape('M-8-90L-13-116H13L8-90Z', C.glow, () => pen.dot(0, -101, 4, C.white, 7));
  pen.shape('M-17-116Q-10-129 0-130Q10-129 17-116Z', C.white);
}

export function fence(pen: Pen): void {
  pen.limb('M-50-14H50', C.straw, 3);
  for (const x of [-37.5, -12.5, 12.5, 37.5]) {
    pen.at({ x }, () => pen.shape('M-5 0V-25Q0-35 5-25V0Z', C.hemp, () => pen.dot(0, -30, 8, C.white)));
  }
}

export function hare(pen: Pen): void {
  pen.shadow(20);
  pen.ball(-17, -8, 5, C.white);
  pen.ball(-3, -12, 15, '#d9c3b0', 12);
  for (const turn of [-0.4, 0.1]) {
    pen.at({ x: 8, y: -30, turn }, () => {
      pen.ball(0, -11, 4.4, '#d9c3b0', 12);
      pen.dot(0, -11, 1.6, C.blush, 7);
    });
  }
  pen.ball(10, -24, 11, '#d9c3b0', 9.5);
  pen.dot(13, -26, 1.9, C.ink);
  pen.dot(20.5, -23, 2.2, C.pink);
}

/** By day it is the sun. */
export function moon(pen: Pen, weather: Weather): void {
  pen.glow(0, 0, 120, C.glow);
  pen.dot(0, 0, 33, weather === 'night' ? C.cream : '#ffe27d');
  pen.pair(() => pen.line('M7-4q6 7 12 0', C.straw));
  pen.pair(() => pen.dot(20, 9, 5.5, C.blush + '90', 3.5));
  pen.line('M-6 13q6 6 12 0', C.straw);
}

export const GARLAND = 150;

export function garland(pen: Pen): void {
  pen.line('M-75-33Q0 3 75-33', C.pine, 2.4);
  [C.red, C.gold, C.teal, C.pink, C.orange].forEach((colour, index) => {
    const x = 24 * (index - 2);
    const y = -9 - 18 * (x / 75) ** 2;
    pen.glow(x, y, 17, C.gold);
    pen.dot(x, y, 4.4, colour, 6);
    pen.dot(x - 1, y - 1.5, 1.4, '#ffffffc0', 2);
  });
  pen.pair(() => {
    pen.limb('M75 0V-34', C.white, 3.6);
    pen.line('M74-6l2-2M74-16l2-2M74-26l2-2', C.red, 3);
  });
}
