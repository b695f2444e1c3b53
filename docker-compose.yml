# Needs a file .env with three secrets: see docs/deployment.md.

x-environment: &environment
  KAFKA_BROKERS: kafka:9092
  DATABASE_URL: postgres://hookyard:${POSTGRES_PASSWORD:?Put it in .env}@postgres/hookyard
  HOOKYARD_OPERATOR_KEY: ${HOOKYARD_OPERATOR_KEY:?Put it in .env}
  HOOKYARD_ENCRYPTION_KEY: ${HOOKYARD_ENCRYPTION_KEY:?Put it in .env}
  HOOKYARD_PUBLIC_URL: ${HOOKYARD_PUBLIC_URL:-http://localhost:8080}
  HOOKYARD_HOST: 0.0.0.0
  HOOKYARD_PORT: 8080

x-logging: &logging
  driver: local

x-hookyard: &hookyard
  build: { context: ., dockerfile: docker/Dockerfile }
  env_file: .env
  environment: *environment
  depends_on:
    kafka: { condition: service_healthy }
    postgres: { condition: service_healthy }
  restart: unless-stopped
  # It waits up to 60 s for attempts in flight.
  stop_grace_period: 70s
  init: true
  read_only: true
  cap_drop: [ALL]
  security_opt: ['no-new-privileges:true']
  logging: *logging

services:
  nginx:
    image: nginxinc/nginx-unprivileged:1.28-alpine
    entrypoint: [nginx, -p, /tmp, -c, /etc/hookyard/nginx.conf, -e, stderr]
    command: [-g, 'daemon off;']
    volumes: ['./docker/nginx:/etc/hookyard:ro']
    ports: ['${HOOKYARD_LISTEN:-127.0.0.1:8080}:8080']
    depends_on:
      ingestion: { condition: service_healthy }
      registry: { condition: service_healthy }
      renderer: { condition: service_healthy }
      delivery: { condition: service_healthy }
      audit: { condition: service_healthy }
      flows: { condition: service_healthy }
      console: { condition: service_healthy }
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, 'http://127.0.0.1:8080/healthz']
      interval: 10s
    restart: unless-stopped
    cap_drop: [ALL]
    logging: *logging

  # Each has the image's health check, which asks /readyz.
  ingestion: { <<: *hookyard, command: [serve, ingestion] }
  registry: { <<: *hookyard, command: [serve, registry] }
  renderer: { <<: *hookyard, command: [serve, renderer] }
  delivery: { <<: *hookyard, command: [serve, delivery] }
  audit: { <<: *hookyard, command: [serve, audit] }
  flows: { <<: *hookyard, command: [serve, flows] }
  notifier: { <<: *hookyard, command: [serve, notifier] }
  console: { <<: *hookyard, command: [serve, console] }

  kafka:
    image: apache/kafka:4.1.2
    environment:
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@localhost:9093
      KAFKA_LISTENERS: PLAINTEXT://:9092,CONTROLLER://localhost:9093
      KAFKA_ADVERTISED_LISTENERS: PLAINTEXT://kafka:9092
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: PLAINTEXT:PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_INTER_BROKER_LISTENER_NAME: PLAINTEXT
      KAFKA_LOG_DIRS: /var/lib/kafka/data
      # A lone broker has no replica to save it from a power cut, so it syncs before it acknowledges.
      KAFKA_LOG_FLUSH_INTERVAL_MESSAGES: 1
      KAFKA_AUTO_CREATE_TOPICS_ENABLE: 'false'
      # A group whose offsets expired would read its topics again from their start.
      KAFKA_OFFSETS_RETENTION_MINUTES: 52560000
      KAFKA_OFFSETS_TOPIC_NUM_PARTITIONS: 4
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: 1
      KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS: 0
    volumes: ['kafka:/var/lib/kafka/data']
    healthcheck:
      test: [CMD, bash, -c, ': </dev/tcp/127.0.0.1/9092']
      interval: 5s
      start_period: 120s
    restart: unless-stopped
    stop_grace_period: 30s
    logging: *logging

  postgres:
    image: postgres:17
    # Statements, their parameters and the details of errors can all hold payloads.
    command: postgres -c max_connections=200 -c shared_buffers=256MB -c log_min_error_statement=panic -c log_error_verbosity=terse
    environment:
      POSTGRES_USER: hookyard
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Put it in .env}
      POSTGRES_INITDB_ARGS: --encoding=UTF8 --locale=C
    volumes: ['postgres:/var/lib/postgresql/data']
    shm_size: 256m
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, hookyard]
      interval: 5s
      start_period: 60s
    restart: unless-stopped
    stop_grace_period: 30s
    logging: *logging

volumes:
  kafka:
  postgres:
