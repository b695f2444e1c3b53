# They expect Hookyard's processes to be scraped as the job "hookyard".
groups:
  - name: hookyard
    rules:
      - alert: HookyardDown
        expr: up{job="hookyard"} == 0 or absent(up{job="hookyard"})
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: 'Prometheus cannot scrape Hookyard {{ $labels.instance }}.'
          description: Read its output, and check the token that Prometheus sends.
      - alert: HookyardNotReady
        expr: hookyard_ready == 0
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: '{{ $labels.instance }} cannot reach Kafka or Postgres, or has not joined its group.'
          description: Run `hookyard doctor`.
      - alert: HookyardFailingRequests
        expr: sum by (status) (rate(hookyard_refusals_total{status=~"500|503"}[5m])) > 0.1
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: 'The API answers {{ $labels.status }}, so producers may be unable to hand in events.'
          description: A 503 means that a server is away. A 500 has its cause in the output.
      - alert: HookyardConsumerBehind
        expr: sum by (group) (max by (group, topic) (hookyard_consumer_lag_records)) > 10000
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: '{{ $labels.group }} is {{ $value }} records behind.'
          description: Run `hookyard doctor`. If all is well, run more instances of that service.
      - alert: HookyardLostRecords
        expr: max by (group, topic) (hookyard_lost_records) > 0
        labels: { severity: critical }
        annotations:
          summary: 'Kafka removed {{ $value }} records of {{ $labels.topic }} before {{ $labels.group }} had read them.'
          description: Run `hookyard doctor`, and hand those events in again.
      - alert: HookyardDatabaseWentBack
        expr: sum by (service) (increase(hookyard_database_catch_ups_total[1h])) > 0
        labels: { severity: warning }
        annotations:
          summary: 'The database of {{ $labels.service }} went back in time, and has caught up from Kafka.'
          description: docs/data.md lists what only Postgres knew. The output names the flows to check.
      - alert: HookyardSlowFirstAttempts
        expr: histogram_quantile(0.5, sum by (le) (rate(hookyard_delivery_latency_seconds_bucket[5m]))) > 30
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: Half of all deliveries wait over 30 s for their first attempt.
          description: Look at the consumer lag, and at GET /v1/queues for a webhook with a backlog.
      - alert: HookyardOldQueue
        expr: max(hookyard_queue_age_seconds{state="pending"}) > 3600
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: A delivery has waited over an hour for its first attempt.
          description: GET /v1/queues names its webhook, and says what it waits for.
      - alert: HookyardMostAttemptsFail
        expr: |
          sum(rate(hookyard_attempts_total{outcome!="succeeded"}[10m])) / sum(rate(hookyard_attempts_total[10m])) > 0.5
            and on () max(hookyard_webhooks_failing) >= 3
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: Most attempts fail, at several endpoints.
          description: The cause may be on this side. Check DNS, the egress proxy and the firewall.
      - alert: HookyardRejectingRecords
        expr: sum(increase(hookyard_events_total{outcome="rejected"}[15m])) > 0
        labels: { severity: warning }
        annotations:
          summary: A Kafka producer writes records that cannot be handled.
          description: GET /v1/rejections has each cause.
