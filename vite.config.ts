import { defineConfig } from 'vite';
import { VitePWA } from 'vite-plugin-pwa';
import { compiler } from './scripts/vite/compiler.ts';
import { notices, NOTICES_FILE } from './scripts/vite/notices.ts';
import { python } from './scripts/vite/python.ts';

export default defineConfig(({ mode }) => ({
  base: './',
  publicDir: 'web/public',
  worker: { format: 'es' },
  build: {
    license: { fileName: NOTICES_FILE },
    chunkSizeWarningLimit: 800,
    rolldownOptions: { checks: { bundlerTimings: false } },
    assetsInlineLimit: 0,
  },
  plugins: [
    python(),
    compiler(),
    notices(),
    VitePWA({
      // `--mode online` leaves out the offline cache, for a quicker build while developing.
      disable: mode === 'online',
      injectRegister: false,
      manifest: {
        name: 'Gridwalk',
        short_name: 'Gridwalk',
        description: 'Finds a tiny input that breaks your program, and the cause.',
        theme_color: '#0f766e',
        background_color: '#f4f6f6',
        icons: [192, 512].map((size) => ({
          src: `icon-${size}.png`,
          sizes: `${size}x${size}`,
          type: 'image/png',
        })),
      },
      workbox: {
        globPatterns: ['**/*.{html,js,mjs,css,wasm,zip,json,svg,woff2,txt}'],
        maximumFileSizeToCacheInBytes: 32 * 2 ** 20,
        navigateFallback: null,
        ignoreURLParametersMatching: [/./],
        clientsClaim: true,
        inlineWorkboxRuntime: true,
      },
    }),
  ],
}));
