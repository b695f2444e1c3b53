#!/usr/bin/env node
// Name lookups share libuv's threads, and two slow names would fill the default pool. Its size is fixed on first
// use, which loading an ES module already is: hence this file in CommonJS.
process.env.UV_THREADPOOL_SIZE ??= '64';
import('../dist/main.js');
