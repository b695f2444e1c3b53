import type { TopicSettings } from '@hookyard/bus';
import { retentionMs, type Settings } from './settings.js';

/** Room for a record's own line of JSON, beside its payload. */
const HEAD_BYTES = 3 * 2 ** 20;

export function topicSettings(settings: Settings): TopicSettings {
  return {
    partitions: settings.HOOKYARD_KAFKA_PARTITIONS,
    retentionMs: retentionMs(settings),
    maxRecordBytes: settings.HOOKYARD_MAX_EVENT_BYTES + settings.HOOKYARD_MAX_BODY_BYTES + HEAD_BYTES,
    manage: settings.HOOKYARD_MANAGE_TOPICS,
  };
}
