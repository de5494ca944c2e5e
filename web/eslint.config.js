import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig } from 'eslint/config';
import ts from 'typescript-eslint';
import order from './eslint-layers.js';

export default defineConfig(
  { ignores: ['dist', 'test-results', 'src/api/generated.d.ts'] },
  js.configs.recommended,
  {
    files: ['**/*.ts', '**/*.tsx'],
    extends: [ts.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      'max-lines': ['error', 240],
    },
  },
  {
    files: ['src/**/*.ts', 'src/**/*.tsx'],
    extends: [reactHooks.configs.flat.recommended],
    plugins: { layers: { rules: { order } } },
    rules: {
      'layers/order': 'error',
      'no-restricted-globals': ['error', { name: 'fetch', message: 'Requests go through src/api/client.ts.' }],
    },
  },
);
