// What this browser can do in 3D. It is asked before three.js is downloaded.

export interface WebGl {
  context: WebGL2RenderingContext;
  /** Without a graphics card, fine shadows and extra pixels cost more than they are worth. */
  inSoftware: boolean;
}

const SOFTWARE = /swiftshader|llvmpipe|software|basic render/i;

/** A browser allows only a few contexts at a time, and is slow to collect them. */
export const release = (context: WebGL2RenderingContext) =>
  context.getExtension('WEBGL_lose_context')?.loseContext();

export function openWebGl(canvas: HTMLCanvasElement): WebGl | null {
  const context = canvas.getContext('webgl2');
  if (!context) return null;
  const name = context.getExtension('WEBGL_debug_renderer_info')?.UNMASKED_RENDERER_WEBGL ?? context.RENDERER;
  return { context, inSoftware: SOFTWARE.test(String(context.getParameter(name))) };
}
