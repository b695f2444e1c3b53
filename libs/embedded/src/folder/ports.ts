import { randomInt } from 'node:crypto';
import { createServer } from 'node:net';
import type { Startup } from '../server.js';
import { SetupError } from '../setup-error.js';

export const LOOPBACK = '127.0.0.1';

// These ports are below the ephemeral range, where an outgoing connection could take a port that the data folder has
// stored.
const FIRST_PORT = 20_000;
const LAST_PORT = 32_000;

/** Hands out the ports of one start, none of them twice. */
export class Ports {
  private readonly given = new Set<number>();

  constructor(private readonly startup: Startup) {}

  async demand(port: number, setting: string): Promise<number> {
    if (Number.isInteger(port) && port > 0 && port < 65_536 && (await this.take(port))) return port;
    throw new SetupError(
      `Port ${port} is in use or not allowed. Free it, or set ${setting} to another port.`,
    );
  }

  /** The port kept in the data folder, replaced by a free one if something else has taken it. */
  async kept(file: string, title: string): Promise<number> {
    const { folder, report } = this.startup;
    const kept = Number(await folder.read(file));
    if (kept > 0 && (await this.take(kept))) return kept;
    const port = await this.pick();
    await folder.write(file, String(port));
    if (kept > 0) report(`Port ${kept} is taken, so ${title} moves to port ${port}.`);
    return port;
  }

  private async pick(): Promise<number> {
    for (let attempt = 0; attempt < 100; attempt++) {
      const port = randomInt(FIRST_PORT, LAST_PORT);
      if (await this.take(port)) return port;
    }
    throw new SetupError(`Cannot listen on ${LOOPBACK}. Check that the loopback interface is up.`);
  }

  private async take(port: number): Promise<boolean> {
    if (this.given.has(port)) return false;
    this.given.add(port);
    return isFree(port);
  }
}

function isFree(port: number): Promise<boolean> {
  return new Promise<boolean>((resolve) => {
    const probe = createServer((socket) => socket.destroy());
    probe.once('error', () => resolve(false));
    probe.listen(port, LOOPBACK, () => probe.close(() => resolve(true)));
  }).catch(() => false);
}
