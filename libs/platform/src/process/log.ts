import type { LoggerService } from '@nestjs/common';
import { type Logger, pino } from 'pino';
import pretty from 'pino-pretty';

export type Log = Logger;
export const Log = Symbol('Log');

/** Makes a logger that writes JSON lines, or readable lines on a terminal. */
export function createLog(level: string): Log {
  // Only an error's stack is logged, because its other properties can hold payloads and secrets.
  const serializers = { err: (error: Error) => error.stack ?? String(error) };
  const output = process.stdout.isTTY ? pretty({ ignore: 'pid,hostname', sync: true }) : process.stdout;
  return pino({ level, serializers }, output);
}

/** Nest announces every module and route as it starts, which is of use only when debugging. */
export function nestLogger(log: Log): LoggerService {
  return {
    log: (message: unknown) => log.debug(message),
    warn: (message: unknown) => log.warn(message),
    error: (message: unknown) => log.error(message),
  };
}
