import { CanvasTexture, SRGBColorSpace } from 'three';
import { Pen } from '../flat/pen';

export function textureOf(canvas: HTMLCanvasElement): CanvasTexture {
  const texture = new CanvasTexture(canvas);
  texture.colorSpace = SRGBColorSpace;
  return texture;
}

/** A square picture, 100 across, drawn around its middle. */
export function drawnTexture(pixels: number, draw: (pen: Pen) => void): CanvasTexture {
  const canvas = document.createElement('canvas');
  canvas.width = canvas.height = pixels;
  const pen = new Pen(canvas.getContext('2d')!);
  pen.at({ x: pixels / 2, y: pixels / 2, size: pixels / 100 }, () => draw(pen));
  return textureOf(canvas);
}
