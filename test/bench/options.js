import { resolve } from 'node:path';
import { Command, InvalidArgumentError } from 'commander';
import { COMPARED } from './workloads/compared.js';
import { OWN } from './workloads/own.js';

const WORKLOADS = [...Object.keys(COMPARED), ...Object.keys(OWN)];
const BUILT_IN = ['hookyard', 'floor', 'graphile'];
const PEERS = ['outpost'];

const listOf = (text) => text.split(/[\s,]+/).filter(Boolean);

function namesAmong(known) {
  return (text) => {
    const unknown = listOf(text).find((name) => !known.includes(name));
    if (unknown) throw new InvalidArgumentError(`"${unknown}" is not one of ${known.join(', ')}.`);
    return listOf(text);
  };
}

function positive(text) {
  if (!(Number(text) > 0 && Number(text) < Infinity))
    throw new InvalidArgumentError('It must be a number above 0.');
  return Number(text);
}

function origin(text) {
  if (!/^https?:\/\//.test(text) || !URL.canParse(text))
    throw new InvalidArgumentError('It must be a URL such as http://127.0.0.1:3333.');
  return new URL(text).origin;
}

export function readOptions() {
  const command = new Command('npm run bench --')
    .option('--only <names>', `workloads: ${WORKLOADS.join(', ')}`, namesAmong(WORKLOADS))
    .option('--contenders <names>', [...BUILT_IN, ...PEERS].join(', '), namesAmong([...BUILT_IN, ...PEERS]))
    .option('--scale <factor>', 'multiplies every duration and size', positive, 1)
    .option('--json <file>', 'writes every figure, and the slowest SQL statements')
    .option('--plot <file>', 'writes an SVG plot')
    .option('--markdown <file>', 'writes the tables that are printed')
    .option('--cpu-prof <folder>', "writes a profile of each of Hookyard's processes", (path) =>
      resolve(path),
    );
  for (const peer of PEERS)
    command
      .option(`--${peer} <url>`, `a running ${peer} on this machine, which may deliver to loopback`, origin)
      .option(`--${peer}-key <key>`, 'its API key')
      .option(`--${peer}-pids <pids>`, 'its processes and its servers, to account for', (text) =>
        listOf(text).map(positive),
      );

  const options = command.parse().opts();
  const only = options.only ?? WORKLOADS;
  const contenders = options.contenders ?? [...BUILT_IN, ...PEERS.filter((peer) => options[peer])];
  for (const peer of PEERS)
    if (contenders.includes(peer) && !(options[peer] && options[`${peer}Key`]))
      command.error(`error: ${peer} needs --${peer} <url> and --${peer}-key <key>`);
  // Its rate comes from that one.
  return { ...options, contenders, only: only.includes('latency') ? ['single', ...only] : only };
}
