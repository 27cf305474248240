import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

export default defineConfig(
  { ignores: ['dist', 'build', 'test-results', '.venv*', 'web/engine/python'] },
  js.configs.recommended,
  { files: ['**/*.{js,cjs}'], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  {
    files: ['**/*.ts', '**/*.tsx'],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
  },
  {
    // The state is tested without a browser.
    files: ['web/state/**'],
    rules: {
      'no-restricted-globals': [
        'error',
        ...'window document location history navigator localStorage addEventListener'.split(' '),
      ],
    },
  },
);
