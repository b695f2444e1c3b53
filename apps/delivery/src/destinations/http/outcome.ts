import { STATUS_CODES } from 'node:http';
import type { Failure, WebhookState } from '@hookyard/contracts';
import type { Masker } from '@hookyard/endpoint';
import type { Outcome } from '../destination.js';
import { askedWaitMs, kindOfError, kindOfReply } from './classify.js';
import type { Reply } from './exchange.js';
import { replyText } from './reply.js';

const DETAIL_LENGTH = 1000;

function statusDetail({ status, headers: { location } }: Reply): string {
  const answered = `The endpoint answered ${[status, STATUS_CODES[status]].join(' ').trim()}`;
  if (status < 300 || status > 399 || !location) return `${answered}.`;
  return `${answered}, pointing to ${location} (redirects are not followed).`;
}

export function masked(detail: string, masker: Masker): string {
  return masker.mask(detail, DETAIL_LENGTH).toWellFormed().replaceAll('\0', '');
}

export async function outcomeOf(
  result: Reply | Failure,
  webhook: WebhookState,
  masker: Masker,
): Promise<Outcome> {
  if ('error' in result) {
    const { error } = result;
    const detail = masked(result.detail, masker);
    return {
      kind: kindOfError(error),
      retryAfterMs: 0,
      error,
      detail,
      responseStatus: null,
      responseBody: null,
    };
  }
  const { status, headers, body } = result;
  const responseBody = await replyText(body, headers['content-encoding']?.toString(), masker);
  const kind = kindOfReply(status, responseBody, webhook);
  const retryAfter = headers['retry-after']?.toString();
  return {
    kind,
    retryAfterMs: retryAfter === undefined ? 0 : askedWaitMs(retryAfter, Date.now()),
    error: kind === 'delivered' ? null : 'http_status',
    detail: kind === 'delivered' ? null : masked(statusDetail(result), masker),
    responseStatus: status,
    responseBody,
  };
}
