import { defineConfig } from 'vitest/config';

export default defineConfig({
  // The state's tests start no Python, and so need no addresses for it.
  plugins: [
    {
      name: 'no-python',
      resolveId: (id) => (id === 'virtual:python' ? id : null),
      load: (id) => (id === 'virtual:python' ? 'export {}' : null),
    },
  ],
  test: { include: ['tests/state/*.test.ts'], testTimeout: 600_000, isolate: false, maxWorkers: 1 },
});
