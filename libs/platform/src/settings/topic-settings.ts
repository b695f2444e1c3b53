import type { TopicSettings } from '@hookyard/bus';
import { retentionMs, type Settings } from './settings.js';

const MIB = 2 ** 20;
/** Room for a record's own line of JSON, beside its payload. */
const HEAD_BYTES = 3 * MIB;
/** The lowest `max.message.bytes`, in whole MiB, that leaves any room for an event and a body. */
export const LEAST_RECORD_BYTES = HEAD_BYTES + MIB;
/** A body is often its event's data and a little more, so the event gets the smaller part of a record's room. */
const EVENT_SHARE = 0.4;

export type SizeLimits = Pick<Settings, 'HOOKYARD_MAX_EVENT_BYTES' | 'HOOKYARD_MAX_BODY_BYTES'>;

export function topicSettings(settings: Settings): TopicSettings {
  return {
    partitions: settings.HOOKYARD_KAFKA_PARTITIONS,
    replicas: settings.HOOKYARD_KAFKA_REPLICAS,
    namedBrokers: new Set(settings.KAFKA_BROKERS).size,
    retentionMs: retentionMs(settings),
    maxRecordBytes: settings.HOOKYARD_MAX_EVENT_BYTES + settings.HOOKYARD_MAX_BODY_BYTES + HEAD_BYTES,
    manage: settings.HOOKYARD_MANAGE_TOPICS,
  };
}

/** Lowers the size limits until a record fits in this many bytes, which must be at least `LEAST_RECORD_BYTES`. */
export function sizeLimitsWithin(recordBytes: number, limits: SizeLimits): SizeLimits {
  const room = recordBytes - HEAD_BYTES;
  const forEvent = Math.max(Math.floor(room * EVENT_SHARE), room - limits.HOOKYARD_MAX_BODY_BYTES);
  const event = Math.min(limits.HOOKYARD_MAX_EVENT_BYTES, forEvent);
  return {
    HOOKYARD_MAX_EVENT_BYTES: event,
    HOOKYARD_MAX_BODY_BYTES: Math.min(limits.HOOKYARD_MAX_BODY_BYTES, room - event),
  };
}
