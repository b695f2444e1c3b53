import { defineConfig } from 'vite';

export default defineConfig({
  root: 'src/app',
  base: './',
  logLevel: 'error',
  build: {
    outDir: '../../dist/pages',
    emptyOutDir: true,
    reportCompressedSize: false,
    license: { fileName: 'licenses.md' },
    // The Content-Security-Policy takes no font from a data: URL.
    assetsInlineLimit: 0,
  },
});
