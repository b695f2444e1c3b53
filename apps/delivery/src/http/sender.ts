import { STATUS_CODES } from 'node:http';
import type { WebhookState } from '@hookyard/contracts';
import { AddressGuard, type Masker, type WireRequest } from '@hookyard/endpoint';
import { Settings, Targets } from '@hookyard/platform';
import { Inject, Injectable } from '@nestjs/common';
import { Timing } from '../attempts/timing.js';
import type { AttemptSummary } from '../retry/next-step.js';
import type { Connection } from './connection.js';
import { ConnectionPool } from './connection-pool.js';
import { failureOf, AttemptError } from './errors.js';
import { exchange, type NoReply, type Reply } from './exchange.js';
import { guardedConnector } from './guarded-connector.js';
import { replyText } from './reply.js';

/** The result of a request, with its secrets masked. An endpoint's failure is an outcome, never an exception. */
export interface Outcome extends AttemptSummary {
  detail: string | null;
}

const DETAIL_LENGTH = 1000;

function statusDetail({ status, headers: { location } }: Reply): string {
  const answered = `The endpoint answered ${[status, STATUS_CODES[status]].join(' ').trim()}`;
  if (status < 300 || status > 399 || !location) return `${answered}.`;
  return `${answered}, pointing to ${location} (redirects are not followed).`;
}

async function outcomeOf(
  result: Reply | NoReply,
  { origin }: WireRequest,
  masker: Masker,
  connectMs: number,
): Promise<Outcome> {
  const mask = (text: string): string => masker.mask(text, DETAIL_LENGTH).toWellFormed().replaceAll('\0', '');
  if ('cause' in result) {
    const { error, detail } = failureOf(result.cause, {
      sent: result.sent,
      secure: origin.startsWith('https'),
      connectMs,
    });
    return { error, detail: mask(detail), responseStatus: null, responseBody: null };
  }
  const { status, headers, body } = result;
  const succeeded = status <= 299;
  return {
    error: succeeded ? null : 'http_status',
    detail: succeeded ? null : mask(statusDetail(result)),
    responseStatus: status,
    responseBody: await replyText(body, headers['content-encoding']?.toString(), masker),
    retryAfter: headers['retry-after']?.toString(),
  };
}

@Injectable()
export class Sender {
  private readonly guarded: ConnectionPool;
  private readonly unguarded = new ConnectionPool();
  private readonly ownServers = new Map<string, string>();

  constructor(
    private readonly targets: Targets,
    private readonly timing: Timing,
    guard: AddressGuard,
    @Inject(Settings) settings: Settings,
  ) {
    this.guarded = new ConnectionPool(guardedConnector(guard, settings, timing.connectMs));
  }

  /** Sends one webhook's requests for one origin to a server of Hookyard's own. No other webhook gets there. */
  routeToOwnServer(webhook: string, origin: string, server: string): void {
    this.ownServers.set(`${webhook} ${origin}`, server);
  }

  async send(
    { id, account, timeoutSeconds }: WebhookState,
    request: WireRequest,
    masker: Masker,
  ): Promise<Outcome> {
    const ownServer =
      this.ownServers.get(`${id} ${request.origin}`) ?? (await this.targets.ownLinkOrigin(account, request));
    const [pool, origin] = ownServer ? [this.unguarded, ownServer] : [this.guarded, request.origin];
    const sendOn = async (connection: Connection): Promise<Reply | NoReply> => {
      const result = await exchange(connection, request, timeoutSeconds);
      pool.release(origin, connection, 'reusable' in result && result.reusable);
      return result;
    };
    const startedAt = Date.now();
    const reused = pool.takeIdle(origin);
    let result = await sendOn(reused ?? pool.open(origin));
    // An endpoint may close an idle connection just as a request is written to it, which says nothing about its health.
    const closed = 'cause' in result && result.sent && !(result.cause instanceof AttemptError);
    if (reused && closed && Date.now() - startedAt < this.timing.staleMs)
      result = await sendOn(pool.open(origin));
    return outcomeOf(result, request, masker, this.timing.connectMs);
  }

  async close(): Promise<void> {
    await Promise.all([this.guarded.close(), this.unguarded.close()]);
  }
}
