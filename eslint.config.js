import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import tseslint from 'typescript-eslint';

const services = ['ingestion', 'registry', 'renderer', 'delivery', 'audit', 'flows', 'notifier'].map(
  (name) => ({
    name: `@hookyard/${name}`,
    message: 'Only the command line composes services.',
  }),
);
const kafkajs = { name: 'kafkajs', message: 'Only libs/bus talks to Kafka.' };

export default defineConfig(
  { ignores: ['**/dist/', '.hookyard/', '.turbo/'] },
  js.configs.recommended,
  tseslint.configs.recommended,
  { languageOptions: { globals: { ...globals.node, ...globals.jest } } },
  {
    files: ['{apps,libs}/*/src/**/*.ts'],
    ignores: ['**/*.test.ts'],
    extends: [tseslint.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-extraneous-class': ['error', { allowWithDecorator: true }],
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      // Nest declares its option objects as classes.
      '@typescript-eslint/no-unsafe-class-instance-assignment': 'off',
      'no-restricted-imports': ['error', { paths: [...services, kafkajs] }],
    },
  },
  { files: ['apps/cli/src/**'], rules: { 'no-restricted-imports': ['error', { paths: [kafkajs] }] } },
  { files: ['libs/bus/src/**'], rules: { 'no-restricted-imports': ['error', { paths: services }] } },
);
