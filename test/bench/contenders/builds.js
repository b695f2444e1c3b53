// The two contenders that are written here. Both take NDJSON at `POST /<route>`, and send each line to the route's URLs.
import { Child } from '../load/child.js';
import { Servers } from './servers.js';

class Build {
  keepsBytes = true;
  features = ['batches'];
  #child;
  #url;

  get pids() {
    return [this.#child.pid];
  }

  async run(file, settings) {
    this.#child = new Child(new URL(file, import.meta.url));
    this.#url = await this.#child.call('start', settings);
  }

  async prepare(urls, { fanOut }) {
    const paths = await this.#child.call('addRoutes', fanOut ? urls : urls.flat().map((url) => [url]));
    const headers = { 'content-type': 'application/x-ndjson' };
    return { url: this.#url, routes: paths.map((path) => ({ path, headers, envelope: ['', ''] })) };
  }

  async stop() {
    this.#child?.stop();
  }
}

export class Floor extends Build {
  name = 'floor';

  start() {
    return this.run('floor-server.js');
  }
}

export class Graphile extends Build {
  name = 'graphile';
  signs = true;
  #servers = new Servers();

  get pids() {
    return [...super.pids, ...this.#servers.pids];
  }

  async start() {
    await this.#servers.start({ kafka: false });
    await this.run('graphile-server.js', this.#servers.databaseUrl);
  }

  counters() {
    return this.#servers.counters();
  }

  costsSince(before, deliveries) {
    return this.#servers.costsSince(before, deliveries);
  }

  async stop() {
    await super.stop();
    await this.#servers.stop();
  }
}
