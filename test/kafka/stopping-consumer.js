// A program with one consumer of the built bus, which it stops just as a broker leaves. It then says whether its event
// loop still turns. It follows KafkaJS through that library's debug log, which the bus passes on.
import { writeSync } from 'node:fs';
import { Bus } from '@hookyard/bus';
import pino from 'pino';

const [brokers, prefix, group] = process.argv.slice(2);
const BROKERS = 3;
const SPIN = 10_000;
/** A fetch waits for a tenth of the session, so the fetches from the other brokers last until the test writes to them. */
const SESSION_MS = 1_200_000;
const counts = { fetches: 0, afterStop: 0 };
let isStopping = false;

/** A stream's output could wait for the event loop. */
const say = (line) => writeSync(1, `${line}\n`);

function end(verdict) {
  say(`Verdict: ${verdict}.`);
  process.exit(0);
}

function follow(line) {
  if (line.includes('Request Fetch(') && ++counts.fetches === BROKERS) say('It fetches from every broker.');
  if (line.includes('Stopping fetchers') && !isStopping) {
    isStopping = true;
    void consumer.stop();
  }
  if (line.includes('stop consumer group')) say('It has stopped its consumer.');
  if (line.includes('Rebalancing fetchers')) setImmediate(() => end('the event loop turns'));
  if (line.includes('consumer not running') && ++counts.afterStop === SPIN)
    end(`it fetched ${SPIN} times with no turn of the event loop`);
}

process.env.KAFKAJS_LOG_LEVEL = 'debug';
const access = { brokers: brokers.split(','), prefix, sessionMs: SESSION_MS };
const bus = new Bus(access, {}, pino({ level: 'debug' }, { write: follow }));
const consumer = bus.subscribe({ group, topics: ['event.published'], handle() {} });
