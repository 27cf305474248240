// Fetches the compiler, keeps it for offline use, and builds programs. It never runs one.
import type { Program } from '../messages.ts';
import { build, type Built } from './build.ts';
import { type Flavour, type Parts, startToolchain, type Tool } from './toolchain.ts';

export interface Source {
  /** The folder of the gzipped parts. Its name changes with their content. */
  url: string;
  names: string[];
  bytes: number;
}
export interface Order {
  source: Source;
  program: Program;
  flavour: Flavour;
}
export type News = { downloaded: number } | { compiling: true } | { built: Built } | { failure: string };

const CACHE = 'gridwalk-compiler';
const tell = (news: News) => self.postMessage(news);
let started: { tool: Tool; parts: Parts } | undefined;

/** A private window, a full disk or plain HTTP gives no cache. The compiler is then fetched again next time. */
async function openCache(url: string): Promise<Cache | null> {
  try {
    const cache = await caches.open(CACHE);
    for (const kept of await cache.keys()) if (!kept.url.startsWith(url)) await cache.delete(kept);
    return cache;
  } catch {
    return null;
  }
}

async function download({ url, names }: Source): Promise<Parts> {
  const cache = await openCache(url);
  let downloaded = 0;
  async function fetched(address: string): Promise<Blob> {
    const response = await fetch(address);
    if (!response.ok) throw new Error(`${address} answered ${response.status}`);
    const counter = new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, next) {
        next.enqueue(chunk);
        tell({ downloaded: (downloaded += chunk.length) });
      },
    });
    return new Response(response.body!.pipeThrough(counter)).blob();
  }
  async function part(name: string) {
    const address = `${url}${name}.bin`;
    const kept = await (await cache?.match(address))?.blob();
    const packed = kept ?? (await fetched(address));
    const whole = await new Response(
      packed.stream().pipeThrough(new DecompressionStream('gzip')),
    ).arrayBuffer();
    // Only now is it known to be whole.
    if (!kept) await cache?.put(address, new Response(packed)).catch(() => {});
    return [name, new Uint8Array(whole)] as const;
  }
  return Object.fromEntries(await Promise.all(names.map(part)));
}

self.onmessage = async ({ data: { source, program, flavour } }: MessageEvent<Order>) => {
  let failure = 'the compiler could not be downloaded, so check the connection';
  try {
    const parts = started?.parts ?? (await download(source));
    failure = 'the page’s compiler failed, perhaps for want of memory';
    tell({ compiling: true });
    started ??= { tool: await startToolchain(parts), parts };
    tell({ built: await build(started.tool, parts, program, flavour) });
  } catch {
    tell({ failure });
  }
};
