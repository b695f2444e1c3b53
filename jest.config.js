const shared = {
  transform: {
    '\\.[jt]s$': [
      '@swc/jest',
      {
        jsc: {
          target: 'es2023',
          parser: { syntax: 'typescript', decorators: true },
          transform: { legacyDecorator: true, decoratorMetadata: true },
        },
      },
    ],
  },
  // These ship as ES modules only, and Jest runs everything as CommonJS.
  transformIgnorePatterns: ['/node_modules/(?!.*(@nestjs|path-to-regexp|cookie|@octokit))'],
  moduleNameMapper: {
    '^(\\.{1,2}/.*)\\.js$': '$1',
    '^@hookyard/([a-z]+)$': '<rootDir>/libs/$1/src/index.ts',
    '^@octokit/webhooks-methods$': '<rootDir>/node_modules/@octokit/webhooks-methods/dist-node/index.js',
  },
  modulePathIgnorePatterns: ['<rootDir>/.hookyard'],
};

export default {
  testTimeout: 60_000,
  // Each end-to-end file runs a Kafka and a Postgres of its own, and some of them measure time.
  maxWorkers: 1,
  projects: [
    { ...shared, displayName: 'unit', testMatch: ['<rootDir>/{apps,libs}/*/src/**/*.test.ts'] },
    { ...shared, displayName: 'e2e', testMatch: ['<rootDir>/test/**/*.test.ts'] },
  ],
};
