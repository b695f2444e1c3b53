--
-- PostgreSQL database dump
--


-- Dumped from database version 15.18 (Debian 15.18-0+deb12u1)
-- Dumped by pg_dump version 15.18 (Debian 15.18-0+deb12u1)

SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

--
-- Name: audit; Type: SCHEMA; Schema: -; Owner: -
--

CREATE SCHEMA audit;


--
-- Name: delivery; Type: SCHEMA; Schema: -; Owner: -
--

CREATE SCHEMA delivery;


--
-- Name: flows; Type: SCHEMA; Schema: -; Owner: -
--

CREATE SCHEMA flows;


--
-- Name: notifier; Type: SCHEMA; Schema: -; Owner: -
--

CREATE SCHEMA notifier;


--
-- Name: registry; Type: SCHEMA; Schema: -; Owner: -
--

CREATE SCHEMA registry;


--
-- Name: renderer; Type: SCHEMA; Schema: -; Owner: -
--

CREATE SCHEMA renderer;


SET default_tablespace = '';

SET default_table_access_method = heap;

--
-- Name: bodies; Type: TABLE; Schema: audit; Owner: -
--

CREATE TABLE audit.bodies (
    event_key uuid NOT NULL,
    digest text NOT NULL COLLATE pg_catalog."C",
    bytes bytea NOT NULL
);
ALTER TABLE ONLY audit.bodies ALTER COLUMN digest SET STATISTICS 0;
ALTER TABLE ONLY audit.bodies ALTER COLUMN bytes SET STATISTICS 0;


--
-- Name: deliveries; Type: TABLE; Schema: audit; Owner: -
--

CREATE TABLE audit.deliveries (
    id text NOT NULL COLLATE pg_catalog."C",
    round integer NOT NULL,
    account text NOT NULL COLLATE pg_catalog."C",
    mailbox text NOT NULL COLLATE pg_catalog."C",
    document text,
    event text NOT NULL,
    event_key uuid NOT NULL,
    event_type text NOT NULL,
    "position" bigint NOT NULL,
    webhook text NOT NULL COLLATE pg_catalog."C",
    label text NOT NULL,
    trigger text NOT NULL,
    "row" integer,
    request text,
    body_digest text COLLATE pg_catalog."C",
    created_at timestamp with time zone NOT NULL,
    rank bigint NOT NULL,
    status text NOT NULL COLLATE pg_catalog."C",
    error text,
    detail text,
    response_status integer,
    next_attempt_at timestamp with time zone,
    changed_at timestamp with time zone NOT NULL,
    asked_round integer DEFAULT 0 NOT NULL
);
ALTER TABLE ONLY audit.deliveries ALTER COLUMN round SET STATISTICS 0;
ALTER TABLE ONLY audit.deliveries ALTER COLUMN document SET STATISTICS 0;
ALTER TABLE ONLY audit.deliveries ALTER COLUMN event SET STATISTICS 0;
ALTER TABLE ONLY audit.deliveries ALTER COLUMN event_type SET STATISTICS 0;
ALTER TABLE ONLY audit.deliveries ALTER COLUMN "position" SET STATISTICS 0;
ALTER TABLE ONLY audit.deliveries ALTER COLUMN label SET STATISTICS 0;
ALTER TABLE ONLY audit.deliveries ALTER COLUMN trigger SET STATISTICS 0;
ALTER TABLE ONLY audit.deliveries ALTER COLUMN body_digest SET STATISTICS 0;
ALTER TABLE ONLY audit.deliveries ALTER COLUMN rank SET STATISTICS 0;
ALTER TABLE ONLY audit.deliveries ALTER COLUMN detail SET STATISTICS 0;
ALTER TABLE ONLY audit.deliveries ALTER COLUMN next_attempt_at SET STATISTICS 0;
ALTER TABLE ONLY audit.deliveries ALTER COLUMN asked_round SET STATISTICS 0;


--
-- Name: documents; Type: TABLE; Schema: audit; Owner: -
--

CREATE TABLE audit.documents (
    id text NOT NULL COLLATE pg_catalog."C",
    mailbox text NOT NULL COLLATE pg_catalog."C",
    account text NOT NULL COLLATE pg_catalog."C",
    event_key uuid NOT NULL,
    received_at timestamp with time zone NOT NULL,
    "position" bigint NOT NULL,
    status text NOT NULL COLLATE pg_catalog."C",
    sent integer NOT NULL
);


--
-- Name: entries; Type: TABLE; Schema: audit; Owner: -
--

CREATE TABLE audit.entries (
    event_key uuid NOT NULL,
    key text NOT NULL COLLATE pg_catalog."C",
    weight integer NOT NULL,
    at timestamp with time zone NOT NULL,
    kind text NOT NULL COLLATE pg_catalog."C",
    account text NOT NULL COLLATE pg_catalog."C",
    mailbox text NOT NULL COLLATE pg_catalog."C",
    document text,
    event text NOT NULL,
    webhook text COLLATE pg_catalog."C",
    delivery text,
    response_status integer,
    error text,
    duration_ms integer,
    facts text NOT NULL
);
ALTER TABLE ONLY audit.entries ALTER COLUMN weight SET STATISTICS 0;
ALTER TABLE ONLY audit.entries ALTER COLUMN document SET STATISTICS 0;
ALTER TABLE ONLY audit.entries ALTER COLUMN event SET STATISTICS 0;
ALTER TABLE ONLY audit.entries ALTER COLUMN duration_ms SET STATISTICS 0;
ALTER TABLE ONLY audit.entries ALTER COLUMN facts SET STATISTICS 0;


--
-- Name: erased; Type: TABLE; Schema: audit; Owner: -
--

CREATE TABLE audit.erased (
    id text NOT NULL COLLATE pg_catalog."C"
);


--
-- Name: events; Type: TABLE; Schema: audit; Owner: -
--

CREATE TABLE audit.events (
    key uuid NOT NULL,
    account text NOT NULL COLLATE pg_catalog."C",
    mailbox text NOT NULL COLLATE pg_catalog."C",
    type text NOT NULL,
    id text NOT NULL COLLATE pg_catalog."C",
    document text COLLATE pg_catalog."C",
    standing integer NOT NULL,
    occurred_at timestamp with time zone NOT NULL,
    accepted_at timestamp with time zone NOT NULL,
    "position" bigint NOT NULL,
    task text,
    first_row bigint,
    via text,
    data bytea
);
ALTER TABLE ONLY audit.events ALTER COLUMN occurred_at SET STATISTICS 0;
ALTER TABLE ONLY audit.events ALTER COLUMN "position" SET STATISTICS 0;
ALTER TABLE ONLY audit.events ALTER COLUMN task SET STATISTICS 0;
ALTER TABLE ONLY audit.events ALTER COLUMN first_row SET STATISTICS 0;
ALTER TABLE ONLY audit.events ALTER COLUMN via SET STATISTICS 0;
ALTER TABLE ONLY audit.events ALTER COLUMN data SET STATISTICS 0;


--
-- Name: migrations; Type: TABLE; Schema: audit; Owner: -
--

CREATE TABLE audit.migrations (
    id integer NOT NULL,
    "timestamp" bigint NOT NULL,
    name character varying NOT NULL
);


--
-- Name: migrations_id_seq; Type: SEQUENCE; Schema: audit; Owner: -
--

CREATE SEQUENCE audit.migrations_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


--
-- Name: migrations_id_seq; Type: SEQUENCE OWNED BY; Schema: audit; Owner: -
--

ALTER SEQUENCE audit.migrations_id_seq OWNED BY audit.migrations.id;


--
-- Name: rebuilds; Type: TABLE; Schema: audit; Owner: -
--

CREATE TABLE audit.rebuilds (
    started_at timestamp with time zone DEFAULT now() NOT NULL
);


--
-- Name: rejections; Type: TABLE; Schema: audit; Owner: -
--

CREATE TABLE audit.rejections (
    id text NOT NULL COLLATE pg_catalog."C",
    account text COLLATE pg_catalog."C",
    code text NOT NULL,
    at timestamp with time zone NOT NULL,
    "position" bigint NOT NULL,
    facts text NOT NULL,
    value bytea NOT NULL,
    accepted boolean NOT NULL,
    tried_at timestamp with time zone NOT NULL,
    about text COLLATE pg_catalog."C"
);


--
-- Name: replays; Type: TABLE; Schema: audit; Owner: -
--

CREATE TABLE audit.replays (
    id text NOT NULL COLLATE pg_catalog."C",
    account text NOT NULL,
    webhook text NOT NULL,
    which text NOT NULL,
    from_at timestamp with time zone NOT NULL,
    to_at timestamp with time zone NOT NULL,
    actor text NOT NULL,
    status text NOT NULL,
    total bigint NOT NULL,
    done bigint NOT NULL,
    cursor text,
    last_event_key uuid,
    last_entry_key text,
    stepped_at timestamp with time zone DEFAULT now() NOT NULL,
    created_at timestamp with time zone NOT NULL
);


--
-- Name: erased; Type: TABLE; Schema: delivery; Owner: -
--

CREATE TABLE delivery.erased (
    id text NOT NULL COLLATE pg_catalog."C"
);


--
-- Name: exhausted; Type: TABLE; Schema: delivery; Owner: -
--

CREATE TABLE delivery.exhausted (
    id text NOT NULL COLLATE pg_catalog."C",
    webhook text NOT NULL COLLATE pg_catalog."C",
    seq bigint NOT NULL,
    at timestamp with time zone DEFAULT now() NOT NULL,
    request text NOT NULL,
    body bytea
);


--
-- Name: failing; Type: TABLE; Schema: delivery; Owner: -
--

CREATE TABLE delivery.failing (
    webhook text NOT NULL COLLATE pg_catalog."C",
    since timestamp with time zone NOT NULL
);


--
-- Name: migrations; Type: TABLE; Schema: delivery; Owner: -
--

CREATE TABLE delivery.migrations (
    id integer NOT NULL,
    "timestamp" bigint NOT NULL,
    name character varying NOT NULL
);


--
-- Name: migrations_id_seq; Type: SEQUENCE; Schema: delivery; Owner: -
--

CREATE SEQUENCE delivery.migrations_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


--
-- Name: migrations_id_seq; Type: SEQUENCE OWNED BY; Schema: delivery; Owner: -
--

ALTER SEQUENCE delivery.migrations_id_seq OWNED BY delivery.migrations.id;


--
-- Name: queue; Type: TABLE; Schema: delivery; Owner: -
--

CREATE TABLE delivery.queue (
    id text NOT NULL COLLATE pg_catalog."C",
    round integer NOT NULL,
    seq bigint NOT NULL,
    webhook text NOT NULL COLLATE pg_catalog."C",
    mailbox text NOT NULL COLLATE pg_catalog."C",
    task_key text,
    order_key text COLLATE pg_catalog."C",
    held boolean DEFAULT false NOT NULL,
    cancelled_by text,
    due_at timestamp with time zone NOT NULL,
    owner text,
    leased_at timestamp with time zone,
    step integer NOT NULL,
    attempts integer NOT NULL,
    tries integer DEFAULT 0 NOT NULL,
    queued_at timestamp with time zone DEFAULT now() NOT NULL,
    request text NOT NULL,
    body bytea
)
WITH (autovacuum_vacuum_scale_factor='0.02', autovacuum_vacuum_cost_delay='0', toast_tuple_target='8160');
ALTER TABLE ONLY delivery.queue ALTER COLUMN round SET STATISTICS 0;
ALTER TABLE ONLY delivery.queue ALTER COLUMN task_key SET STATISTICS 0;
ALTER TABLE ONLY delivery.queue ALTER COLUMN step SET STATISTICS 0;
ALTER TABLE ONLY delivery.queue ALTER COLUMN attempts SET STATISTICS 0;
ALTER TABLE ONLY delivery.queue ALTER COLUMN tries SET STATISTICS 0;
ALTER TABLE ONLY delivery.queue ALTER COLUMN queued_at SET STATISTICS 0;
ALTER TABLE ONLY delivery.queue ALTER COLUMN request SET STATISTICS 0;
ALTER TABLE ONLY delivery.queue ALTER COLUMN request SET STORAGE EXTERNAL;
ALTER TABLE ONLY delivery.queue ALTER COLUMN body SET STATISTICS 0;
ALTER TABLE ONLY delivery.queue ALTER COLUMN body SET STORAGE EXTERNAL;


--
-- Name: queue_seq_seq; Type: SEQUENCE; Schema: delivery; Owner: -
--

ALTER TABLE delivery.queue ALTER COLUMN seq ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME delivery.queue_seq_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: seen; Type: TABLE; Schema: delivery; Owner: -
--

CREATE TABLE delivery.seen (
    id text NOT NULL COLLATE pg_catalog."C",
    round integer NOT NULL,
    at timestamp with time zone DEFAULT now() NOT NULL
);


--
-- Name: erased; Type: TABLE; Schema: flows; Owner: -
--

CREATE TABLE flows.erased (
    id text NOT NULL COLLATE pg_catalog."C"
);


--
-- Name: events; Type: TABLE; Schema: flows; Owner: -
--

CREATE TABLE flows.events (
    stream bigint NOT NULL,
    version integer NOT NULL,
    at timestamp(3) with time zone DEFAULT now() NOT NULL,
    actor text NOT NULL,
    event json NOT NULL
);


--
-- Name: migrations; Type: TABLE; Schema: flows; Owner: -
--

CREATE TABLE flows.migrations (
    id integer NOT NULL,
    "timestamp" bigint NOT NULL,
    name character varying NOT NULL
);


--
-- Name: migrations_id_seq; Type: SEQUENCE; Schema: flows; Owner: -
--

CREATE SEQUENCE flows.migrations_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


--
-- Name: migrations_id_seq; Type: SEQUENCE OWNED BY; Schema: flows; Owner: -
--

ALTER SEQUENCE flows.migrations_id_seq OWNED BY flows.migrations.id;


--
-- Name: outbox; Type: TABLE; Schema: flows; Owner: -
--

CREATE TABLE flows.outbox (
    seq bigint NOT NULL,
    topic text NOT NULL,
    key text NOT NULL,
    value bytea NOT NULL
);


--
-- Name: outbox_seq_seq; Type: SEQUENCE; Schema: flows; Owner: -
--

ALTER TABLE flows.outbox ALTER COLUMN seq ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME flows.outbox_seq_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: positions; Type: TABLE; Schema: flows; Owner: -
--

CREATE TABLE flows.positions (
    partition integer NOT NULL,
    "position" bigint NOT NULL
);


--
-- Name: refusals; Type: TABLE; Schema: flows; Owner: -
--

CREATE TABLE flows.refusals (
    flow text NOT NULL,
    at timestamp with time zone NOT NULL,
    "position" bigint NOT NULL,
    facts text NOT NULL
);


--
-- Name: rows; Type: TABLE; Schema: flows; Owner: -
--

CREATE TABLE flows.rows (
    owner bigint NOT NULL,
    seq bigint NOT NULL,
    key uuid,
    added_by bigint NOT NULL,
    hook bigint NOT NULL,
    older text,
    written_at timestamp(3) with time zone DEFAULT clock_timestamp() NOT NULL,
    cells text NOT NULL
);


--
-- Name: rows_seq_seq; Type: SEQUENCE; Schema: flows; Owner: -
--

ALTER TABLE flows.rows ALTER COLUMN seq ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME flows.rows_seq_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: turns; Type: SEQUENCE; Schema: flows; Owner: -
--

CREATE SEQUENCE flows.turns
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


--
-- Name: runs; Type: TABLE; Schema: flows; Owner: -
--

CREATE TABLE flows.runs (
    id text NOT NULL COLLATE pg_catalog."C",
    seq bigint NOT NULL,
    turn bigint DEFAULT nextval('flows.turns'::regclass) NOT NULL,
    flow text NOT NULL COLLATE pg_catalog."C",
    status text NOT NULL COLLATE pg_catalog."C",
    version integer,
    successes integer DEFAULT 0 NOT NULL,
    error text,
    received_at timestamp with time zone NOT NULL,
    finished_at timestamp(3) with time zone,
    method text NOT NULL,
    sealed text NOT NULL,
    via text NOT NULL,
    body bytea NOT NULL,
    json bytea
);


--
-- Name: runs_seq_seq; Type: SEQUENCE; Schema: flows; Owner: -
--

ALTER TABLE flows.runs ALTER COLUMN seq ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME flows.runs_seq_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: streams; Type: TABLE; Schema: flows; Owner: -
--

CREATE TABLE flows.streams (
    seq bigint NOT NULL,
    kind text NOT NULL,
    account text NOT NULL,
    id text NOT NULL,
    version integer NOT NULL,
    published integer DEFAULT 0 NOT NULL,
    state json
);


--
-- Name: streams_seq_seq; Type: SEQUENCE; Schema: flows; Owner: -
--

ALTER TABLE flows.streams ALTER COLUMN seq ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME flows.streams_seq_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: tables; Type: TABLE; Schema: flows; Owner: -
--

CREATE TABLE flows.tables (
    seq bigint NOT NULL,
    account text NOT NULL,
    id text NOT NULL,
    columns text DEFAULT '[]'::text NOT NULL,
    key text,
    overwritten_by bigint DEFAULT 0 NOT NULL,
    generation integer DEFAULT 0 NOT NULL,
    created_at timestamp(3) with time zone DEFAULT now() NOT NULL
);


--
-- Name: tables_seq_seq; Type: SEQUENCE; Schema: flows; Owner: -
--

ALTER TABLE flows.tables ALTER COLUMN seq ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME flows.tables_seq_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: versions; Type: TABLE; Schema: flows; Owner: -
--

CREATE TABLE flows.versions (
    flow text NOT NULL,
    version integer NOT NULL,
    steps text NOT NULL,
    at timestamp(3) with time zone DEFAULT now() NOT NULL,
    actor text NOT NULL
);


--
-- Name: erased; Type: TABLE; Schema: notifier; Owner: -
--

CREATE TABLE notifier.erased (
    id text NOT NULL COLLATE pg_catalog."C"
);


--
-- Name: migrations; Type: TABLE; Schema: notifier; Owner: -
--

CREATE TABLE notifier.migrations (
    id integer NOT NULL,
    "timestamp" bigint NOT NULL,
    name character varying NOT NULL
);


--
-- Name: migrations_id_seq; Type: SEQUENCE; Schema: notifier; Owner: -
--

CREATE SEQUENCE notifier.migrations_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


--
-- Name: migrations_id_seq; Type: SEQUENCE OWNED BY; Schema: notifier; Owner: -
--

ALTER SEQUENCE notifier.migrations_id_seq OWNED BY notifier.migrations.id;


--
-- Name: notices; Type: TABLE; Schema: notifier; Owner: -
--

CREATE TABLE notifier.notices (
    id uuid NOT NULL,
    recipient text NOT NULL,
    seq bigint NOT NULL,
    account text NOT NULL,
    mailbox text NOT NULL,
    kind text NOT NULL,
    facts text NOT NULL,
    queued_at timestamp with time zone DEFAULT now() NOT NULL,
    failures integer DEFAULT 0 NOT NULL,
    retry_at timestamp with time zone,
    sent_at timestamp with time zone
);


--
-- Name: notices_seq_seq; Type: SEQUENCE; Schema: notifier; Owner: -
--

ALTER TABLE notifier.notices ALTER COLUMN seq ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME notifier.notices_seq_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: erased; Type: TABLE; Schema: registry; Owner: -
--

CREATE TABLE registry.erased (
    id text NOT NULL COLLATE pg_catalog."C"
);


--
-- Name: events; Type: TABLE; Schema: registry; Owner: -
--

CREATE TABLE registry.events (
    stream bigint NOT NULL,
    version integer NOT NULL,
    at timestamp(3) with time zone DEFAULT now() NOT NULL,
    actor text NOT NULL,
    event json NOT NULL
);


--
-- Name: migrations; Type: TABLE; Schema: registry; Owner: -
--

CREATE TABLE registry.migrations (
    id integer NOT NULL,
    "timestamp" bigint NOT NULL,
    name character varying NOT NULL
);


--
-- Name: migrations_id_seq; Type: SEQUENCE; Schema: registry; Owner: -
--

CREATE SEQUENCE registry.migrations_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


--
-- Name: migrations_id_seq; Type: SEQUENCE OWNED BY; Schema: registry; Owner: -
--

ALTER SEQUENCE registry.migrations_id_seq OWNED BY registry.migrations.id;


--
-- Name: streams; Type: TABLE; Schema: registry; Owner: -
--

CREATE TABLE registry.streams (
    seq bigint NOT NULL,
    kind text NOT NULL,
    account text NOT NULL,
    id text NOT NULL,
    version integer NOT NULL,
    published integer DEFAULT 0 NOT NULL,
    state json
);


--
-- Name: streams_seq_seq; Type: SEQUENCE; Schema: registry; Owner: -
--

ALTER TABLE registry.streams ALTER COLUMN seq ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME registry.streams_seq_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Name: claims; Type: TABLE; Schema: renderer; Owner: -
--

CREATE TABLE renderer.claims (
    key uuid NOT NULL,
    channel uuid NOT NULL,
    type text NOT NULL,
    id text NOT NULL,
    place text NOT NULL,
    document text,
    digest uuid NOT NULL,
    first_row bigint,
    at timestamp with time zone DEFAULT now() NOT NULL,
    resent_at timestamp with time zone
);
ALTER TABLE ONLY renderer.claims ALTER COLUMN type SET STATISTICS 0;
ALTER TABLE ONLY renderer.claims ALTER COLUMN id SET STATISTICS 0;
ALTER TABLE ONLY renderer.claims ALTER COLUMN place SET STATISTICS 0;
ALTER TABLE ONLY renderer.claims ALTER COLUMN document SET STATISTICS 0;
ALTER TABLE ONLY renderer.claims ALTER COLUMN digest SET STATISTICS 0;
ALTER TABLE ONLY renderer.claims ALTER COLUMN first_row SET STATISTICS 0;


--
-- Name: erased; Type: TABLE; Schema: renderer; Owner: -
--

CREATE TABLE renderer.erased (
    id text NOT NULL COLLATE pg_catalog."C"
);


--
-- Name: migrations; Type: TABLE; Schema: renderer; Owner: -
--

CREATE TABLE renderer.migrations (
    id integer NOT NULL,
    "timestamp" bigint NOT NULL,
    name character varying NOT NULL
);


--
-- Name: migrations_id_seq; Type: SEQUENCE; Schema: renderer; Owner: -
--

CREATE SEQUENCE renderer.migrations_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


--
-- Name: migrations_id_seq; Type: SEQUENCE OWNED BY; Schema: renderer; Owner: -
--

ALTER SEQUENCE renderer.migrations_id_seq OWNED BY renderer.migrations.id;


--
-- Name: tasks; Type: TABLE; Schema: renderer; Owner: -
--

CREATE TABLE renderer.tasks (
    key uuid NOT NULL,
    rows bigint NOT NULL,
    at timestamp with time zone DEFAULT now() NOT NULL
);


--
-- Name: migrations id; Type: DEFAULT; Schema: audit; Owner: -
--

ALTER TABLE ONLY audit.migrations ALTER COLUMN id SET DEFAULT nextval('audit.migrations_id_seq'::regclass);


--
-- Name: migrations id; Type: DEFAULT; Schema: delivery; Owner: -
--

ALTER TABLE ONLY delivery.migrations ALTER COLUMN id SET DEFAULT nextval('delivery.migrations_id_seq'::regclass);


--
-- Name: migrations id; Type: DEFAULT; Schema: flows; Owner: -
--

ALTER TABLE ONLY flows.migrations ALTER COLUMN id SET DEFAULT nextval('flows.migrations_id_seq'::regclass);


--
-- Name: migrations id; Type: DEFAULT; Schema: notifier; Owner: -
--

ALTER TABLE ONLY notifier.migrations ALTER COLUMN id SET DEFAULT nextval('notifier.migrations_id_seq'::regclass);


--
-- Name: migrations id; Type: DEFAULT; Schema: registry; Owner: -
--

ALTER TABLE ONLY registry.migrations ALTER COLUMN id SET DEFAULT nextval('registry.migrations_id_seq'::regclass);


--
-- Name: migrations id; Type: DEFAULT; Schema: renderer; Owner: -
--

ALTER TABLE ONLY renderer.migrations ALTER COLUMN id SET DEFAULT nextval('renderer.migrations_id_seq'::regclass);


--
-- Data for Name: bodies; Type: TABLE DATA; Schema: audit; Owner: -
--

INSERT INTO audit.bodies VALUES ('5c06e23b-c1e3-3204-3953-4f6f2af09fe4', '9c35cf31828487cc1ca95b5369fb5aad', '\x7b226c696e65223a22313030312f42222c2273756d223a31392e35307d');
INSERT INTO audit.bodies VALUES ('da2868c7-ec8b-2a32-688a-8f66ade822d0', '2998d2e16fef57651492e594944cdf7e', '\x7b227461736b5f6964223a333932303431352c227461736b5f6e616d65223a22426f6f6b73222c2274797065223a2264617461222c2275726c73223a5b2268747470733a2f2f6578616d706c652e636f6d2f6c697374225d2c22646174615f6c697374223a5b7b225f6964223a2230303030303030303030303031222c2264617461223a7b227469746c65223a22456d6d61227d7d2c7b225f6964223a2230303030303030303030303032222c2264617461223a7b227469746c65223a2250657273756173696f6e227d7d5d7d');
INSERT INTO audit.bodies VALUES ('3ded37ff-fbfd-0834-4a1d-313f9654d784', '98d71f284a6ed8c61e95c945f33de56a', '\x7b227461736b5f6964223a333932303431352c227461736b5f6e616d65223a22426f6f6b73222c2274797065223a2264617461222c2275726c73223a5b2268747470733a2f2f6578616d706c652e636f6d2f6c697374225d2c22646174615f6c697374223a5b7b225f6964223a2230303030303030303030303033222c2264617461223a7b227469746c65223a224d6964646c656d61726368227d7d5d7d');


--
-- Data for Name: deliveries; Type: TABLE DATA; Schema: audit; Owner: -
--

INSERT INTO audit.deliveries VALUES ('dlv_07da96c6d682d025def473d0d910f457', 0, 'demo', 'invoices', 'inv-1001', 'sample', '35668623-41e5-4a65-6a34-e9da67a188fb', 'document.processed', 0, 'wh_016fa86e98916806c4014ab5d519', 'Sample receiver', 'document.processed', NULL, NULL, 'data', '2020-01-15 09:00:18.067+00', 4294967295, 'succeeded', NULL, NULL, 200, NULL, '2020-01-15 09:00:18.242+00', 0);
INSERT INTO audit.deliveries VALUES ('dlv_fb375ffb95c0f39e2891909f581cd8eb', 0, 'acme', 'invoices', '1001', '1001', '5c06e23b-c1e3-3204-3953-4f6f2af09fe4', 'document.processed', 1, 'wh_016fa86e9f44b8c9d3fda75249de', 'ERP', 'document.processed', NULL, NULL, 'data', '2020-01-15 09:00:19.89+00', 4294967295, 'succeeded', NULL, NULL, 200, NULL, '2020-01-15 09:00:20.554+00', 0);
INSERT INTO audit.deliveries VALUES ('dlv_cd58b1fc770eb36d87940cae5070c743', 0, 'acme', 'invoices', '1001', '1001', '5c06e23b-c1e3-3204-3953-4f6f2af09fe4', 'document.processed', 1, 'wh_016fa86e9ff86b15081b27aa0046', 'rows', 'table.processed.flattened', 2, NULL, '9c35cf31828487cc1ca95b5369fb5aad', '2020-01-15 09:00:19.89+00', 4294967295, 'succeeded', NULL, NULL, 200, NULL, '2020-01-15 09:00:20.559+00', 0);
INSERT INTO audit.deliveries VALUES ('dlv_4c179ac3866b108409bbf8ea20eed0dd', 0, 'acme', 'invoices', '1001', '1001', '5c06e23b-c1e3-3204-3953-4f6f2af09fe4', 'document.processed', 1, 'wh_016fa86e9f44b8c9d3fda75249de', 'ERP', 'document.processed', NULL, 'req_016fa86ea454410e095e8da70f1d', 'data', '2020-01-15 09:00:20.948+00', 4294967295, 'succeeded', NULL, NULL, 200, NULL, '2020-01-15 09:00:21.1+00', 0);
INSERT INTO audit.deliveries VALUES ('dlv_5e17d60bf95fab5a38c0ca7da3c38abf', 0, 'acme', 'invoices', '1001', '1001', '5c06e23b-c1e3-3204-3953-4f6f2af09fe4', 'document.processed', 1, 'wh_016fa86e9ff86b15081b27aa0046', 'rows', 'table.processed.flattened', 2, 'req_016fa86ea454410e095e8da70f1d', '9c35cf31828487cc1ca95b5369fb5aad', '2020-01-15 09:00:20.948+00', 4294967295, 'succeeded', NULL, NULL, 200, NULL, '2020-01-15 09:00:21.1+00', 0);
INSERT INTO audit.deliveries VALUES ('dlv_476475fc868593acfdde1452e49888eb', 0, 'acme', 'refused', 'refused-1', 'refused-1', '2a58c09a-8b16-ff13-9270-305ea6a4e82f', 'document.processed', 0, 'wh_016fa86ea5ab191763e9c2777d8f', 'refused', 'document.processed', NULL, NULL, 'data', '2020-01-15 09:00:21.591+00', 5, 'failed', 'http_status', 'The endpoint answered 400 Bad Request.', 400, NULL, '2020-01-15 09:00:21.656+00', 0);
INSERT INTO audit.deliveries VALUES ('dlv_8cb213d0d75dbe1180581cf84494b353', 0, 'acme', 'gone', 'gone-1', 'gone-1', '6be81228-2e7f-0d26-9b5f-2979486e7399', 'document.processed', 1, 'wh_016fa86ea60d346b149126636c5e', 'gone', 'document.processed', NULL, NULL, 'data', '2020-01-15 09:00:21.881+00', 5, 'failed', 'http_status', 'The endpoint answered 410 Gone.', 410, NULL, '2020-01-15 09:00:21.995+00', 0);
INSERT INTO audit.deliveries VALUES ('dlv_88f82fc709300c3fa35ed686b1805f6b', 0, 'acme', 'unrendered', 'unrendered-1', 'unrendered-1', 'da55bcdf-29eb-e885-9304-62e0c41dcf31', 'document.processed', 4, 'wh_016fa86ea69797c0a5d32933c161', 'unrendered', 'document.processed', NULL, NULL, 'data', '2020-01-15 09:00:22.223+00', 4, 'failed', 'url_placeholder', 'The URL needs {missing}, but that field is missing from the data.', NULL, NULL, '2020-01-15 09:00:22.303+00', 0);
INSERT INTO audit.deliveries VALUES ('dlv_b118720ea1dc605d5c6596da820f356b', 0, 'acme', 'deleted', 'deleted-1', 'deleted-1', 'cab9b1ac-cd9e-fc5f-1829-de634491e98b', 'document.processed', 5, 'wh_016fa86ead6ba57435942be08710', 'deleted', 'document.processed', NULL, NULL, 'data', '2020-01-15 09:00:23.331+00', 7, 'cancelled', NULL, 'The webhook was deleted.', NULL, NULL, '2020-01-15 09:00:23.693+00', 0);
INSERT INTO audit.deliveries VALUES ('dlv_a1a81b4917d99c60875870fab36d2424', 0, 'acme', 'retrying', 'retrying-1', 'retrying-1', '8a61b8a0-2dba-42e5-c715-1846b7ea67d7', 'document.processed', 8, 'wh_016fa86eb013896ca5e75f898e2e', 'retrying', 'document.processed', NULL, NULL, 'data', '2020-01-15 09:00:24.355+00', 5, 'retrying', 'http_status', 'The endpoint answered 503 Service Unavailable.', 503, '2020-01-15 10:00:24.466+00', '2020-01-15 09:00:24.441+00', 0);
INSERT INTO audit.deliveries VALUES ('dlv_36d7a06357c9252bc26c749dc6e5d23f', 0, 'acme', 'down', 'down-1', 'down-1', 'f4ac6a18-91d0-ff3e-62cf-182773c515e8', 'document.processed', 2, 'wh_016fa86eb07bceb7e9487349dfe0', 'down', 'document.processed', NULL, NULL, 'data', '2020-01-15 09:00:24.42+00', 5, 'retrying', 'http_status', 'The endpoint answered 503 Service Unavailable.', 503, '2020-01-15 10:00:24.54+00', '2020-01-15 09:00:24.524+00', 0);
INSERT INTO audit.deliveries VALUES ('dlv_472e542f8d737c321dd43732d72eae4e', 0, 'acme', 'retrying', 'retrying-2', 'retrying-2', '30ef583b-717f-0e6f-727d-04c4a8978de2', 'document.processed', 9, 'wh_016fa86eb013896ca5e75f898e2e', 'retrying', 'document.processed', NULL, NULL, 'data', '2020-01-15 09:00:24.391+00', 5, 'retrying', 'http_status', 'The endpoint answered 503 Service Unavailable.', 503, '2020-01-15 10:00:24.547+00', '2020-01-15 09:00:24.528+00', 0);
INSERT INTO audit.deliveries VALUES ('dlv_009f3f981c1f3a624caa383b7d234c98', 0, 'acme', 'blocked', 'blocked-2', 'blocked-2', '81cc2f05-dfd8-88a7-6e4f-39ff596505c7', 'document.processed', 11, 'wh_016fa86eb0ce038b7b4968b0ee90', 'blocked', 'document.processed', NULL, NULL, 'data', '2020-01-15 09:00:24.531+00', 0, 'pending', NULL, NULL, NULL, NULL, '2020-01-15 09:00:24.531+00', 0);
INSERT INTO audit.deliveries VALUES ('dlv_9776ce26ff036954ef612e8963ff73fa', 0, 'acme', 'blocked', 'blocked-3', 'blocked-3', '1ed0426c-528f-2fef-c427-279687836c3c', 'document.processed', 12, 'wh_016fa86eb0ce038b7b4968b0ee90', 'blocked', 'document.processed', NULL, NULL, 'data', '2020-01-15 09:00:24.59+00', 0, 'pending', NULL, NULL, NULL, NULL, '2020-01-15 09:00:24.59+00', 0);
INSERT INTO audit.deliveries VALUES ('dlv_fdc466e91dfc41563b9ceec937581a74', 0, 'acme', 'blocked', 'blocked-1', 'blocked-1', 'b2369963-6911-4bbf-a14a-1daa7d3f921d', 'document.processed', 10, 'wh_016fa86eb0ce038b7b4968b0ee90', 'blocked', 'document.processed', NULL, NULL, 'data', '2020-01-15 09:00:24.461+00', 5, 'retrying', 'http_status', 'The endpoint answered 503 Service Unavailable.', 503, '2020-01-15 10:00:24.824+00', '2020-01-15 09:00:24.807+00', 0);
INSERT INTO audit.deliveries VALUES ('dlv_d8d3965e34c55714af05602be587a120', 0, 'acme', 'recovering', 'recovering-1', 'recovering-1', 'e521d164-1058-f0c7-e92d-182aaa8046fb', 'document.processed', 3, 'wh_016fa86eb121567a08c63a7d4517', 'recovering', 'document.processed', NULL, NULL, 'data', '2020-01-15 09:00:24.606+00', 5, 'failed', 'http_status', 'The endpoint answered 503 Service Unavailable.', 503, NULL, '2020-01-15 09:00:24.742+00', 0);
INSERT INTO audit.deliveries VALUES ('dlv_54f5a502907e0ec1f35846f4f4a76239', 0, 'acme', 'held', 'held-3', 'held-3', 'bdb3f550-7cc0-999e-697e-c7a9226e9192', 'document.processed', 6, 'wh_016fa86eb17ba827dc2880a2bef4', 'held', 'document.processed', NULL, NULL, 'data', '2020-01-15 09:00:24.804+00', 4, 'held', NULL, 'The webhook is held for maintenance. It goes out on release.', NULL, NULL, '2020-01-15 09:00:25.113+00', 0);
INSERT INTO audit.deliveries VALUES ('dlv_7ae641a6a10b3fc4a6e7dcbbf80d86e6', 0, 'acme', 'held', 'held-4', 'held-4', 'a8e6c4e7-e8f6-9365-8b3d-4ca4988a6161', 'document.processed', 7, 'wh_016fa86eb17ba827dc2880a2bef4', 'held', 'document.processed', NULL, NULL, 'data', '2020-01-15 09:00:24.917+00', 4, 'held', NULL, 'The webhook is held for maintenance. It goes out on release.', NULL, NULL, '2020-01-15 09:00:25.113+00', 0);
INSERT INTO audit.deliveries VALUES ('dlv_ff0fcd77b25ac7eb005024764919a729', 0, 'acme', 'held', 'held-1', 'held-1', 'cd2c069f-6bcd-3c63-1550-53eadcdad701', 'document.processed', 4, 'wh_016fa86eb17ba827dc2880a2bef4', 'held', 'document.processed', NULL, NULL, 'data', '2020-01-15 09:00:24.659+00', 4, 'held', NULL, 'The webhook is held for maintenance. It goes out on release.', NULL, NULL, '2020-01-15 09:00:25.026+00', 0);
INSERT INTO audit.deliveries VALUES ('dlv_70fddbf561a01e5a91191f4149f0cbf1', 0, 'acme', 'held', 'held-2', 'held-2', '5502350e-076c-ba49-937f-3b9f90705abe', 'document.processed', 5, 'wh_016fa86eb17ba827dc2880a2bef4', 'held', 'document.processed', NULL, NULL, 'data', '2020-01-15 09:00:24.729+00', 7, 'cancelled', NULL, 'Asked for by the key "admin" (key_016fa86e9c55daf05848823a3bc9).', NULL, NULL, '2020-01-15 09:00:25.328+00', 0);
INSERT INTO audit.deliveries VALUES ('dlv_bb85ba06a5d53494eb290f0cb8e70b59', 0, 'acme', 'task', NULL, 'task-1', 'da2868c7-ec8b-2a32-688a-8f66ade822d0', 'task.data', 0, 'wh_016fa86eb6588612362bf212dced', 'task', 'task', NULL, NULL, '2998d2e16fef57651492e594944cdf7e', '2020-01-15 09:00:25.665+00', 4294967295, 'succeeded', NULL, NULL, 200, NULL, '2020-01-15 09:00:25.845+00', 0);
INSERT INTO audit.deliveries VALUES ('dlv_8c15d346e73f5d76f185dcd001763da2', 0, 'acme', 'task', NULL, 'task-2', '3ded37ff-fbfd-0834-4a1d-313f9654d784', 'task.data', 1, 'wh_016fa86eb6588612362bf212dced', 'task', 'task', NULL, NULL, '98d71f284a6ed8c61e95c945f33de56a', '2020-01-15 09:00:25.689+00', 5, 'retrying', 'http_status', 'The endpoint answered 503 Service Unavailable.', 503, '2020-01-15 10:00:26.048+00', '2020-01-15 09:00:26.04+00', 0);
INSERT INTO audit.deliveries VALUES ('dlv_a610538a73eab6647f32bcc97d7d9edb', 0, 'acme', 'replay', 'replay-1', 'replay-1', '743606cd-c812-8c44-8778-ef0c7ca70de8', 'document.processed', 8, 'wh_016fa86ebb745e0506c95a99be59', 'replay', 'document.processed', NULL, 'rpl_016fa86ebc099a3cf052d44e1896', 'data', '2020-01-15 09:00:27.017+00', 4294967295, 'succeeded', NULL, NULL, 200, NULL, '2020-01-15 09:00:27.273+00', 0);
INSERT INTO audit.deliveries VALUES ('dlv_e5973a037446c027b58ba1d770642c55', 0, 'acme', 'emitted', NULL, 'evt_55a48354605f98c33b0ee709be9d0f93', 'c8389fbb-1142-abf8-db59-ce46f0035a9f', 'order.placed', 0, 'wh_016fa86ebf2f18febb89ce69beb8', 'emitted', 'event', NULL, NULL, 'data', '2020-01-15 09:00:28.671+00', 4294967295, 'succeeded', NULL, NULL, 200, NULL, '2020-01-15 09:00:28.82+00', 0);
INSERT INTO audit.deliveries VALUES ('dlv_1f176955695da705fe2a05573312416a', 0, 'acme', 'replay', 'replay-2', 'replay-2', '949dd0cb-b0bf-dd22-fc63-cd39322dcc00', 'document.processed', 9, 'wh_016fa86ebb745e0506c95a99be59', 'replay', 'document.processed', NULL, 'rpl_016fa86ebc099a3cf052d44e1896', 'data', '2020-01-15 09:00:27.017+00', 4, 'held', NULL, 'The webhook is held for maintenance. It goes out on release.', NULL, NULL, '2020-01-15 09:00:27.433+00', 0);
INSERT INTO audit.deliveries VALUES ('dlv_ba3a69e7df40cad36c91b86a9fce4cfe', 0, 'acme', 'replay', 'replay-3', 'replay-3', '71c52bf6-7953-3664-950a-5e29a2ccbcf7', 'document.processed', 10, 'wh_016fa86ebb745e0506c95a99be59', 'replay', 'document.processed', NULL, 'rpl_016fa86ebc099a3cf052d44e1896', 'data', '2020-01-15 09:00:27.017+00', 4, 'held', NULL, 'The webhook is held for maintenance. It goes out on release.', NULL, NULL, '2020-01-15 09:00:27.433+00', 0);
INSERT INTO audit.deliveries VALUES ('dlv_d208253d5b1c54990817847f2bddaad3', 0, 'acme', 'replay', 'replay-4', 'replay-4', '578b6acf-fd28-33f4-954a-971f85c07701', 'document.processed', 11, 'wh_016fa86ebb745e0506c95a99be59', 'replay', 'document.processed', NULL, 'rpl_016fa86ebc099a3cf052d44e1896', 'data', '2020-01-15 09:00:27.017+00', 4, 'held', NULL, 'The webhook is held for maintenance. It goes out on release.', NULL, NULL, '2020-01-15 09:00:27.433+00', 0);
INSERT INTO audit.deliveries VALUES ('dlv_497cc0521ba11169b369f1d1e86cee1c', 0, 'acme', 'emitted', NULL, 'evt_f2f6c7ba70088f4b2e038d2bb9dbe7ec', '1fba83b7-73a8-758d-9f9d-f7b91d8d535a', 'order.placed', 1, 'wh_016fa86ebf2f18febb89ce69beb8', 'emitted', 'event', NULL, NULL, 'data', '2020-01-15 09:00:28.755+00', 4294967295, 'succeeded', NULL, NULL, 200, NULL, '2020-01-15 09:00:28.997+00', 0);


--
-- Data for Name: documents; Type: TABLE DATA; Schema: audit; Owner: -
--

INSERT INTO audit.documents VALUES ('inv-1001', 'invoices', 'demo', '35668623-41e5-4a65-6a34-e9da67a188fb', '2020-01-15 09:00:18.067+00', 0, 'processed', 1);
INSERT INTO audit.documents VALUES ('1001', 'invoices', 'acme', '5c06e23b-c1e3-3204-3953-4f6f2af09fe4', '2020-01-15 09:00:19.89+00', 1, 'processed', 4);
INSERT INTO audit.documents VALUES ('refused-1', 'refused', 'acme', '2a58c09a-8b16-ff13-9270-305ea6a4e82f', '2020-01-15 09:00:21.591+00', 0, 'export_failed', 0);
INSERT INTO audit.documents VALUES ('gone-1', 'gone', 'acme', '6be81228-2e7f-0d26-9b5f-2979486e7399', '2020-01-15 09:00:21.881+00', 1, 'export_failed', 0);
INSERT INTO audit.documents VALUES ('unrendered-1', 'unrendered', 'acme', 'da55bcdf-29eb-e885-9304-62e0c41dcf31', '2020-01-15 09:00:22.223+00', 4, 'export_failed', 0);
INSERT INTO audit.documents VALUES ('deleted-1', 'deleted', 'acme', 'cab9b1ac-cd9e-fc5f-1829-de634491e98b', '2020-01-15 09:00:23.331+00', 5, 'processed', 0);
INSERT INTO audit.documents VALUES ('retrying-1', 'retrying', 'acme', '8a61b8a0-2dba-42e5-c715-1846b7ea67d7', '2020-01-15 09:00:24.355+00', 8, 'exporting', 0);
INSERT INTO audit.documents VALUES ('down-1', 'down', 'acme', 'f4ac6a18-91d0-ff3e-62cf-182773c515e8', '2020-01-15 09:00:24.42+00', 2, 'exporting', 0);
INSERT INTO audit.documents VALUES ('retrying-2', 'retrying', 'acme', '30ef583b-717f-0e6f-727d-04c4a8978de2', '2020-01-15 09:00:24.391+00', 9, 'exporting', 0);
INSERT INTO audit.documents VALUES ('blocked-1', 'blocked', 'acme', 'b2369963-6911-4bbf-a14a-1daa7d3f921d', '2020-01-15 09:00:24.461+00', 10, 'exporting', 0);
INSERT INTO audit.documents VALUES ('blocked-2', 'blocked', 'acme', '81cc2f05-dfd8-88a7-6e4f-39ff596505c7', '2020-01-15 09:00:24.531+00', 11, 'exporting', 0);
INSERT INTO audit.documents VALUES ('blocked-3', 'blocked', 'acme', '1ed0426c-528f-2fef-c427-279687836c3c', '2020-01-15 09:00:24.59+00', 12, 'exporting', 0);
INSERT INTO audit.documents VALUES ('held-1', 'held', 'acme', 'cd2c069f-6bcd-3c63-1550-53eadcdad701', '2020-01-15 09:00:24.659+00', 4, 'exporting', 0);
INSERT INTO audit.documents VALUES ('recovering-1', 'recovering', 'acme', 'e521d164-1058-f0c7-e92d-182aaa8046fb', '2020-01-15 09:00:24.606+00', 3, 'export_failed', 0);
INSERT INTO audit.documents VALUES ('held-3', 'held', 'acme', 'bdb3f550-7cc0-999e-697e-c7a9226e9192', '2020-01-15 09:00:24.804+00', 6, 'exporting', 0);
INSERT INTO audit.documents VALUES ('held-4', 'held', 'acme', 'a8e6c4e7-e8f6-9365-8b3d-4ca4988a6161', '2020-01-15 09:00:24.917+00', 7, 'exporting', 0);
INSERT INTO audit.documents VALUES ('held-2', 'held', 'acme', '5502350e-076c-ba49-937f-3b9f90705abe', '2020-01-15 09:00:24.729+00', 5, 'processed', 0);
INSERT INTO audit.documents VALUES ('replay-5', 'replay', 'acme', '3785f233-ba32-5c7b-d562-2b5293f2d306', '2020-01-15 09:00:26.501+00', 12, 'processed', 0);
INSERT INTO audit.documents VALUES ('replay-6', 'replay', 'acme', '87a58868-76b7-6557-7ec1-e7f78d1b8066', '2020-01-15 09:00:26.541+00', 13, 'processed', 0);
INSERT INTO audit.documents VALUES ('replay-2', 'replay', 'acme', '949dd0cb-b0bf-dd22-fc63-cd39322dcc00', '2020-01-15 09:00:26.323+00', 9, 'exporting', 0);
INSERT INTO audit.documents VALUES ('replay-3', 'replay', 'acme', '71c52bf6-7953-3664-950a-5e29a2ccbcf7', '2020-01-15 09:00:26.394+00', 10, 'exporting', 0);
INSERT INTO audit.documents VALUES ('replay-4', 'replay', 'acme', '578b6acf-fd28-33f4-954a-971f85c07701', '2020-01-15 09:00:26.427+00', 11, 'exporting', 0);
INSERT INTO audit.documents VALUES ('replay-1', 'replay', 'acme', '743606cd-c812-8c44-8778-ef0c7ca70de8', '2020-01-15 09:00:26.301+00', 8, 'processed', 1);
INSERT INTO audit.documents VALUES ('waiting-1', 'waiting', 'acme', '99e9757f-706c-9c62-41d9-1c8437e6af13', '2020-01-15 09:00:30.135+00', 0, 'template_needed', 0);
INSERT INTO audit.documents VALUES ('waiting-2', 'waiting', 'acme', '5df4a422-ad83-d16f-4b02-99e0a546e05c', '2020-01-15 09:00:30.184+00', 1, 'template_needed', 0);


--
-- Data for Name: entries; Type: TABLE DATA; Schema: audit; Owner: -
--

INSERT INTO audit.entries VALUES ('35668623-41e5-4a65-6a34-e9da67a188fb', '0', 0, '2020-01-15 09:00:18.067+00', 'received', 'demo', 'invoices', 'inv-1001', 'sample', NULL, NULL, NULL, NULL, NULL, '{"of":"event","type":"document.processed"}');
INSERT INTO audit.entries VALUES ('35668623-41e5-4a65-6a34-e9da67a188fb', '3/dlv_07da96c6d682d025def473d0d910f457/00000/00001a', 2, '2020-01-15 09:00:18.242+00', 'delivered', 'demo', 'invoices', 'inv-1001', 'sample', 'wh_016fa86e98916806c4014ab5d519', 'dlv_07da96c6d682d025def473d0d910f457', 200, NULL, 22, '{"of":"attempt","label":"Sample receiver","row":null,"round":0,"number":1,"url":"http://sample.hookyard.invalid/invoices/1001","responseBody":"Thank you.","detail":null,"nextAttemptAt":null,"exhausted":false,"disables":null}');
INSERT INTO audit.entries VALUES ('5c06e23b-c1e3-3204-3953-4f6f2af09fe4', '0', 0, '2020-01-15 09:00:19.89+00', 'received', 'acme', 'invoices', '1001', '1001', NULL, NULL, NULL, NULL, NULL, '{"of":"event","type":"document.processed"}');
INSERT INTO audit.entries VALUES ('5c06e23b-c1e3-3204-3953-4f6f2af09fe4', '3/dlv_fb375ffb95c0f39e2891909f581cd8eb/00000/00001a', 2, '2020-01-15 09:00:20.554+00', 'delivered', 'acme', 'invoices', '1001', '1001', 'wh_016fa86e9f44b8c9d3fda75249de', 'dlv_fb375ffb95c0f39e2891909f581cd8eb', 200, NULL, 47, '{"of":"attempt","label":"ERP","row":null,"round":0,"number":1,"url":"http://user:***@receiver.test/erp/***/1001?code=***","responseBody":"","detail":null,"nextAttemptAt":null,"exhausted":false,"disables":null}');
INSERT INTO audit.entries VALUES ('5c06e23b-c1e3-3204-3953-4f6f2af09fe4', '3/dlv_cd58b1fc770eb36d87940cae5070c743/00000/00001a', 2, '2020-01-15 09:00:20.559+00', 'delivered', 'acme', 'invoices', '1001', '1001', 'wh_016fa86e9ff86b15081b27aa0046', 'dlv_cd58b1fc770eb36d87940cae5070c743', 200, NULL, 44, '{"of":"attempt","label":"rows","row":2,"round":0,"number":1,"url":"http://receiver.test/rows","responseBody":"","detail":null,"nextAttemptAt":null,"exhausted":false,"disables":null}');
INSERT INTO audit.entries VALUES ('5c06e23b-c1e3-3204-3953-4f6f2af09fe4', '2/a64a317d517211660b78cadf79487da5', 0, '2020-01-15 09:00:19.912+00', 'repeat', 'acme', 'invoices', '1001', '1001', NULL, NULL, NULL, NULL, NULL, '{"of":"repeat","differs":false}');
INSERT INTO audit.entries VALUES ('5c06e23b-c1e3-3204-3953-4f6f2af09fe4', '3/dlv_4c179ac3866b108409bbf8ea20eed0dd/00000/00001a', 2, '2020-01-15 09:00:21.1+00', 'delivered', 'acme', 'invoices', '1001', '1001', 'wh_016fa86e9f44b8c9d3fda75249de', 'dlv_4c179ac3866b108409bbf8ea20eed0dd', 200, NULL, 14, '{"of":"attempt","label":"ERP","row":null,"round":0,"number":1,"url":"http://user:***@receiver.test/erp/***/1001?code=***","responseBody":"","detail":null,"nextAttemptAt":null,"exhausted":false,"disables":null}');
INSERT INTO audit.entries VALUES ('5c06e23b-c1e3-3204-3953-4f6f2af09fe4', '3/dlv_5e17d60bf95fab5a38c0ca7da3c38abf/00000/00001a', 2, '2020-01-15 09:00:21.1+00', 'delivered', 'acme', 'invoices', '1001', '1001', 'wh_016fa86e9ff86b15081b27aa0046', 'dlv_5e17d60bf95fab5a38c0ca7da3c38abf', 200, NULL, 14, '{"of":"attempt","label":"rows","row":2,"round":0,"number":1,"url":"http://receiver.test/rows","responseBody":"","detail":null,"nextAttemptAt":null,"exhausted":false,"disables":null}');
INSERT INTO audit.entries VALUES ('5c06e23b-c1e3-3204-3953-4f6f2af09fe4', '0/req_016fa86ea454410e095e8da70f1d', 0, '2020-01-15 09:00:20.948+00', 'reprocessed', 'acme', 'invoices', '1001', '1001', NULL, NULL, NULL, NULL, NULL, '{"of":"request","request":{"id":"req_016fa86ea454410e095e8da70f1d","kind":"reprocess","at":"2020-01-15T09:00:20.948Z","by":"the key \"admin\" (key_016fa86e9c55daf05848823a3bc9)"}}');
INSERT INTO audit.entries VALUES ('2a58c09a-8b16-ff13-9270-305ea6a4e82f', '0', 0, '2020-01-15 09:00:21.591+00', 'received', 'acme', 'refused', 'refused-1', 'refused-1', NULL, NULL, NULL, NULL, NULL, '{"of":"event","type":"document.processed"}');
INSERT INTO audit.entries VALUES ('2a58c09a-8b16-ff13-9270-305ea6a4e82f', '1/a20681c897cbbe1d542313224f60fd53', 0, '2020-01-15 09:00:21.591+00', 'not_sent', 'acme', 'refused', 'refused-1', 'refused-1', NULL, NULL, NULL, NULL, NULL, '{"of":"skip","skip":{"reason":"paused","webhooks":[{"id":"wh_016fa86e9f44b8c9d3fda75249de","label":"ERP"},{"id":"wh_016fa86e9ff86b15081b27aa0046","label":"rows"},{"id":"wh_016fa86ea60d346b149126636c5e","label":"gone"},{"id":"wh_016fa86ea69797c0a5d32933c161","label":"unrendered"}],"more":0},"request":null}');
INSERT INTO audit.entries VALUES ('2a58c09a-8b16-ff13-9270-305ea6a4e82f', '3/dlv_476475fc868593acfdde1452e49888eb/00000/00001a', 2, '2020-01-15 09:00:21.656+00', 'failed', 'acme', 'refused', 'refused-1', 'refused-1', 'wh_016fa86ea5ab191763e9c2777d8f', 'dlv_476475fc868593acfdde1452e49888eb', 400, 'http_status', 16, '{"of":"attempt","label":"refused","row":null,"round":0,"number":1,"url":"http://receiver.test/refused","responseBody":"","detail":"The endpoint answered 400 Bad Request.","nextAttemptAt":null,"exhausted":false,"disables":null}');
INSERT INTO audit.entries VALUES ('6be81228-2e7f-0d26-9b5f-2979486e7399', '0', 0, '2020-01-15 09:00:21.881+00', 'received', 'acme', 'gone', 'gone-1', 'gone-1', NULL, NULL, NULL, NULL, NULL, '{"of":"event","type":"document.processed"}');
INSERT INTO audit.entries VALUES ('6be81228-2e7f-0d26-9b5f-2979486e7399', '1/8f9b768936a0ff95985e69b94b99ddd7', 0, '2020-01-15 09:00:21.881+00', 'not_sent', 'acme', 'gone', 'gone-1', 'gone-1', NULL, NULL, NULL, NULL, NULL, '{"of":"skip","skip":{"reason":"paused","webhooks":[{"id":"wh_016fa86e9f44b8c9d3fda75249de","label":"ERP"},{"id":"wh_016fa86e9ff86b15081b27aa0046","label":"rows"},{"id":"wh_016fa86ea5ab191763e9c2777d8f","label":"refused"},{"id":"wh_016fa86ea69797c0a5d32933c161","label":"unrendered"}],"more":0},"request":null}');
INSERT INTO audit.entries VALUES ('6be81228-2e7f-0d26-9b5f-2979486e7399', '3/dlv_8cb213d0d75dbe1180581cf84494b353/00000/00001a', 2, '2020-01-15 09:00:21.995+00', 'failed', 'acme', 'gone', 'gone-1', 'gone-1', 'wh_016fa86ea60d346b149126636c5e', 'dlv_8cb213d0d75dbe1180581cf84494b353', 410, 'http_status', 8, '{"of":"attempt","label":"gone","row":null,"round":0,"number":1,"url":"http://receiver.test/gone","responseBody":"","detail":"The endpoint answered 410 Gone.","nextAttemptAt":null,"exhausted":false,"disables":0}');
INSERT INTO audit.entries VALUES ('da55bcdf-29eb-e885-9304-62e0c41dcf31', '0', 0, '2020-01-15 09:00:22.223+00', 'received', 'acme', 'unrendered', 'unrendered-1', 'unrendered-1', NULL, NULL, NULL, NULL, NULL, '{"of":"event","type":"document.processed"}');
INSERT INTO audit.entries VALUES ('da55bcdf-29eb-e885-9304-62e0c41dcf31', '1/6331f639bde5842ec63333c2b8c66884', 0, '2020-01-15 09:00:22.223+00', 'not_sent', 'acme', 'unrendered', 'unrendered-1', 'unrendered-1', NULL, NULL, NULL, NULL, NULL, '{"of":"skip","skip":{"reason":"paused","webhooks":[{"id":"wh_016fa86e9f44b8c9d3fda75249de","label":"ERP"},{"id":"wh_016fa86e9ff86b15081b27aa0046","label":"rows"},{"id":"wh_016fa86ea5ab191763e9c2777d8f","label":"refused"},{"id":"wh_016fa86ea60d346b149126636c5e","label":"gone"}],"more":0},"request":null}');
INSERT INTO audit.entries VALUES ('da55bcdf-29eb-e885-9304-62e0c41dcf31', '3/dlv_88f82fc709300c3fa35ed686b1805f6b/00000/00001c', 1, '2020-01-15 09:00:22.303+00', 'failed', 'acme', 'unrendered', 'unrendered-1', 'unrendered-1', 'wh_016fa86ea69797c0a5d32933c161', 'dlv_88f82fc709300c3fa35ed686b1805f6b', NULL, 'url_placeholder', NULL, '{"of":"change","label":"unrendered","row":null,"round":0,"detail":"The URL needs {missing}, but that field is missing from the data."}');
INSERT INTO audit.entries VALUES ('cab9b1ac-cd9e-fc5f-1829-de634491e98b', '0', 0, '2020-01-15 09:00:23.331+00', 'received', 'acme', 'deleted', 'deleted-1', 'deleted-1', NULL, NULL, NULL, NULL, NULL, '{"of":"event","type":"document.processed"}');
INSERT INTO audit.entries VALUES ('cab9b1ac-cd9e-fc5f-1829-de634491e98b', '1/5d8e9d346d2f1bf54bb3d9de0c77ae96', 0, '2020-01-15 09:00:23.331+00', 'not_sent', 'acme', 'deleted', 'deleted-1', 'deleted-1', NULL, NULL, NULL, NULL, NULL, '{"of":"skip","skip":{"reason":"paused","webhooks":[{"id":"wh_016fa86e9f44b8c9d3fda75249de","label":"ERP"},{"id":"wh_016fa86e9ff86b15081b27aa0046","label":"rows"},{"id":"wh_016fa86ea5ab191763e9c2777d8f","label":"refused"},{"id":"wh_016fa86ea60d346b149126636c5e","label":"gone"},{"id":"wh_016fa86ea69797c0a5d32933c161","label":"unrendered"}],"more":0},"request":null}');
INSERT INTO audit.entries VALUES ('cab9b1ac-cd9e-fc5f-1829-de634491e98b', '3/dlv_b118720ea1dc605d5c6596da820f356b/00000/00002c', 1, '2020-01-15 09:00:23.693+00', 'cancelled', 'acme', 'deleted', 'deleted-1', 'deleted-1', 'wh_016fa86ead6ba57435942be08710', 'dlv_b118720ea1dc605d5c6596da820f356b', NULL, NULL, NULL, '{"of":"change","label":"deleted","row":null,"round":0,"detail":"The webhook was deleted."}');
INSERT INTO audit.entries VALUES ('cab9b1ac-cd9e-fc5f-1829-de634491e98b', '3/dlv_b118720ea1dc605d5c6596da820f356b/00000/00001c', 1, '2020-01-15 09:00:23.46+00', 'held', 'acme', 'deleted', 'deleted-1', 'deleted-1', 'wh_016fa86ead6ba57435942be08710', 'dlv_b118720ea1dc605d5c6596da820f356b', NULL, NULL, NULL, '{"of":"change","label":"deleted","row":null,"round":0,"detail":"The webhook is held for maintenance. It goes out on release."}');
INSERT INTO audit.entries VALUES ('bdb3f550-7cc0-999e-697e-c7a9226e9192', '0', 0, '2020-01-15 09:00:24.804+00', 'received', 'acme', 'held', 'held-3', 'held-3', NULL, NULL, NULL, NULL, NULL, '{"of":"event","type":"document.processed"}');
INSERT INTO audit.entries VALUES ('bdb3f550-7cc0-999e-697e-c7a9226e9192', '1/6e033e05e7b747122742656f747b3c46', 0, '2020-01-15 09:00:24.804+00', 'not_sent', 'acme', 'held', 'held-3', 'held-3', NULL, NULL, NULL, NULL, NULL, '{"of":"skip","skip":{"reason":"paused","webhooks":[{"id":"wh_016fa86e9f44b8c9d3fda75249de","label":"ERP"},{"id":"wh_016fa86e9ff86b15081b27aa0046","label":"rows"},{"id":"wh_016fa86ea5ab191763e9c2777d8f","label":"refused"},{"id":"wh_016fa86ea60d346b149126636c5e","label":"gone"},{"id":"wh_016fa86ea69797c0a5d32933c161","label":"unrendered"},{"id":"wh_016fa86eb013896ca5e75f898e2e","label":"retrying"},{"id":"wh_016fa86eb07bceb7e9487349dfe0","label":"down"},{"id":"wh_016fa86eb0ce038b7b4968b0ee90","label":"blocked"},{"id":"wh_016fa86eb121567a08c63a7d4517","label":"recovering"}],"more":0},"request":null}');
INSERT INTO audit.entries VALUES ('a8e6c4e7-e8f6-9365-8b3d-4ca4988a6161', '0', 0, '2020-01-15 09:00:24.917+00', 'received', 'acme', 'held', 'held-4', 'held-4', NULL, NULL, NULL, NULL, NULL, '{"of":"event","type":"document.processed"}');
INSERT INTO audit.entries VALUES ('a8e6c4e7-e8f6-9365-8b3d-4ca4988a6161', '1/6e033e05e7b747122742656f747b3c46', 0, '2020-01-15 09:00:24.917+00', 'not_sent', 'acme', 'held', 'held-4', 'held-4', NULL, NULL, NULL, NULL, NULL, '{"of":"skip","skip":{"reason":"paused","webhooks":[{"id":"wh_016fa86e9f44b8c9d3fda75249de","label":"ERP"},{"id":"wh_016fa86e9ff86b15081b27aa0046","label":"rows"},{"id":"wh_016fa86ea5ab191763e9c2777d8f","label":"refused"},{"id":"wh_016fa86ea60d346b149126636c5e","label":"gone"},{"id":"wh_016fa86ea69797c0a5d32933c161","label":"unrendered"},{"id":"wh_016fa86eb013896ca5e75f898e2e","label":"retrying"},{"id":"wh_016fa86eb07bceb7e9487349dfe0","label":"down"},{"id":"wh_016fa86eb0ce038b7b4968b0ee90","label":"blocked"},{"id":"wh_016fa86eb121567a08c63a7d4517","label":"recovering"}],"more":0},"request":null}');
INSERT INTO audit.entries VALUES ('cd2c069f-6bcd-3c63-1550-53eadcdad701', '3/dlv_ff0fcd77b25ac7eb005024764919a729/00000/00001c', 1, '2020-01-15 09:00:25.026+00', 'held', 'acme', 'held', 'held-1', 'held-1', 'wh_016fa86eb17ba827dc2880a2bef4', 'dlv_ff0fcd77b25ac7eb005024764919a729', NULL, NULL, NULL, '{"of":"change","label":"held","row":null,"round":0,"detail":"The webhook is held for maintenance. It goes out on release."}');
INSERT INTO audit.entries VALUES ('5502350e-076c-ba49-937f-3b9f90705abe', '3/dlv_70fddbf561a01e5a91191f4149f0cbf1/00000/00001c', 1, '2020-01-15 09:00:25.026+00', 'held', 'acme', 'held', 'held-2', 'held-2', 'wh_016fa86eb17ba827dc2880a2bef4', 'dlv_70fddbf561a01e5a91191f4149f0cbf1', NULL, NULL, NULL, '{"of":"change","label":"held","row":null,"round":0,"detail":"The webhook is held for maintenance. It goes out on release."}');
INSERT INTO audit.entries VALUES ('bdb3f550-7cc0-999e-697e-c7a9226e9192', '3/dlv_54f5a502907e0ec1f35846f4f4a76239/00000/00001c', 1, '2020-01-15 09:00:25.113+00', 'held', 'acme', 'held', 'held-3', 'held-3', 'wh_016fa86eb17ba827dc2880a2bef4', 'dlv_54f5a502907e0ec1f35846f4f4a76239', NULL, NULL, NULL, '{"of":"change","label":"held","row":null,"round":0,"detail":"The webhook is held for maintenance. It goes out on release."}');
INSERT INTO audit.entries VALUES ('a8e6c4e7-e8f6-9365-8b3d-4ca4988a6161', '3/dlv_7ae641a6a10b3fc4a6e7dcbbf80d86e6/00000/00001c', 1, '2020-01-15 09:00:25.113+00', 'held', 'acme', 'held', 'held-4', 'held-4', 'wh_016fa86eb17ba827dc2880a2bef4', 'dlv_7ae641a6a10b3fc4a6e7dcbbf80d86e6', NULL, NULL, NULL, '{"of":"change","label":"held","row":null,"round":0,"detail":"The webhook is held for maintenance. It goes out on release."}');
INSERT INTO audit.entries VALUES ('5502350e-076c-ba49-937f-3b9f90705abe', '3/dlv_70fddbf561a01e5a91191f4149f0cbf1/00000/00002c', 1, '2020-01-15 09:00:25.328+00', 'cancelled', 'acme', 'held', 'held-2', 'held-2', 'wh_016fa86eb17ba827dc2880a2bef4', 'dlv_70fddbf561a01e5a91191f4149f0cbf1', NULL, NULL, NULL, '{"of":"change","label":"held","row":null,"round":0,"detail":"Asked for by the key \"admin\" (key_016fa86e9c55daf05848823a3bc9)."}');
INSERT INTO audit.entries VALUES ('da2868c7-ec8b-2a32-688a-8f66ade822d0', '0', 0, '2020-01-15 09:00:25.665+00', 'received', 'acme', 'task', NULL, 'task-1', NULL, NULL, NULL, NULL, NULL, '{"of":"event","type":"task.data"}');
INSERT INTO audit.entries VALUES ('71c52bf6-7953-3664-950a-5e29a2ccbcf7', '0', 0, '2020-01-15 09:00:26.394+00', 'received', 'acme', 'replay', 'replay-3', 'replay-3', NULL, NULL, NULL, NULL, NULL, '{"of":"event","type":"document.processed"}');
INSERT INTO audit.entries VALUES ('71c52bf6-7953-3664-950a-5e29a2ccbcf7', '1/0092ff2a9726bb1e17bdc327413d8a97', 0, '2020-01-15 09:00:26.394+00', 'not_sent', 'acme', 'replay', 'replay-3', 'replay-3', NULL, NULL, NULL, NULL, NULL, '{"of":"skip","skip":{"reason":"paused","webhooks":[{"id":"wh_016fa86e9f44b8c9d3fda75249de","label":"ERP"},{"id":"wh_016fa86e9ff86b15081b27aa0046","label":"rows"},{"id":"wh_016fa86ea5ab191763e9c2777d8f","label":"refused"},{"id":"wh_016fa86ea60d346b149126636c5e","label":"gone"},{"id":"wh_016fa86ea69797c0a5d32933c161","label":"unrendered"},{"id":"wh_016fa86eb013896ca5e75f898e2e","label":"retrying"},{"id":"wh_016fa86eb07bceb7e9487349dfe0","label":"down"},{"id":"wh_016fa86eb0ce038b7b4968b0ee90","label":"blocked"},{"id":"wh_016fa86eb121567a08c63a7d4517","label":"recovering"},{"id":"wh_016fa86eb17ba827dc2880a2bef4","label":"held"}],"more":0},"request":null}');
INSERT INTO audit.entries VALUES ('578b6acf-fd28-33f4-954a-971f85c07701', '0', 0, '2020-01-15 09:00:26.427+00', 'received', 'acme', 'replay', 'replay-4', 'replay-4', NULL, NULL, NULL, NULL, NULL, '{"of":"event","type":"document.processed"}');
INSERT INTO audit.entries VALUES ('578b6acf-fd28-33f4-954a-971f85c07701', '1/0092ff2a9726bb1e17bdc327413d8a97', 0, '2020-01-15 09:00:26.427+00', 'not_sent', 'acme', 'replay', 'replay-4', 'replay-4', NULL, NULL, NULL, NULL, NULL, '{"of":"skip","skip":{"reason":"paused","webhooks":[{"id":"wh_016fa86e9f44b8c9d3fda75249de","label":"ERP"},{"id":"wh_016fa86e9ff86b15081b27aa0046","label":"rows"},{"id":"wh_016fa86ea5ab191763e9c2777d8f","label":"refused"},{"id":"wh_016fa86ea60d346b149126636c5e","label":"gone"},{"id":"wh_016fa86ea69797c0a5d32933c161","label":"unrendered"},{"id":"wh_016fa86eb013896ca5e75f898e2e","label":"retrying"},{"id":"wh_016fa86eb07bceb7e9487349dfe0","label":"down"},{"id":"wh_016fa86eb0ce038b7b4968b0ee90","label":"blocked"},{"id":"wh_016fa86eb121567a08c63a7d4517","label":"recovering"},{"id":"wh_016fa86eb17ba827dc2880a2bef4","label":"held"}],"more":0},"request":null}');
INSERT INTO audit.entries VALUES ('3785f233-ba32-5c7b-d562-2b5293f2d306', '0', 0, '2020-01-15 09:00:26.501+00', 'received', 'acme', 'replay', 'replay-5', 'replay-5', NULL, NULL, NULL, NULL, NULL, '{"of":"event","type":"document.processed"}');
INSERT INTO audit.entries VALUES ('3785f233-ba32-5c7b-d562-2b5293f2d306', '1/0092ff2a9726bb1e17bdc327413d8a97', 0, '2020-01-15 09:00:26.501+00', 'not_sent', 'acme', 'replay', 'replay-5', 'replay-5', NULL, NULL, NULL, NULL, NULL, '{"of":"skip","skip":{"reason":"paused","webhooks":[{"id":"wh_016fa86e9f44b8c9d3fda75249de","label":"ERP"},{"id":"wh_016fa86e9ff86b15081b27aa0046","label":"rows"},{"id":"wh_016fa86ea5ab191763e9c2777d8f","label":"refused"},{"id":"wh_016fa86ea60d346b149126636c5e","label":"gone"},{"id":"wh_016fa86ea69797c0a5d32933c161","label":"unrendered"},{"id":"wh_016fa86eb013896ca5e75f898e2e","label":"retrying"},{"id":"wh_016fa86eb07bceb7e9487349dfe0","label":"down"},{"id":"wh_016fa86eb0ce038b7b4968b0ee90","label":"blocked"},{"id":"wh_016fa86eb121567a08c63a7d4517","label":"recovering"},{"id":"wh_016fa86eb17ba827dc2880a2bef4","label":"held"}],"more":0},"request":null}');
INSERT INTO audit.entries VALUES ('87a58868-76b7-6557-7ec1-e7f78d1b8066', '0', 0, '2020-01-15 09:00:26.541+00', 'received', 'acme', 'replay', 'replay-6', 'replay-6', NULL, NULL, NULL, NULL, NULL, '{"of":"event","type":"document.processed"}');
INSERT INTO audit.entries VALUES ('87a58868-76b7-6557-7ec1-e7f78d1b8066', '1/0092ff2a9726bb1e17bdc327413d8a97', 0, '2020-01-15 09:00:26.541+00', 'not_sent', 'acme', 'replay', 'replay-6', 'replay-6', NULL, NULL, NULL, NULL, NULL, '{"of":"skip","skip":{"reason":"paused","webhooks":[{"id":"wh_016fa86e9f44b8c9d3fda75249de","label":"ERP"},{"id":"wh_016fa86e9ff86b15081b27aa0046","label":"rows"},{"id":"wh_016fa86ea5ab191763e9c2777d8f","label":"refused"},{"id":"wh_016fa86ea60d346b149126636c5e","label":"gone"},{"id":"wh_016fa86ea69797c0a5d32933c161","label":"unrendered"},{"id":"wh_016fa86eb013896ca5e75f898e2e","label":"retrying"},{"id":"wh_016fa86eb07bceb7e9487349dfe0","label":"down"},{"id":"wh_016fa86eb0ce038b7b4968b0ee90","label":"blocked"},{"id":"wh_016fa86eb121567a08c63a7d4517","label":"recovering"},{"id":"wh_016fa86eb17ba827dc2880a2bef4","label":"held"}],"more":0},"request":null}');
INSERT INTO audit.entries VALUES ('8a61b8a0-2dba-42e5-c715-1846b7ea67d7', '0', 0, '2020-01-15 09:00:24.355+00', 'received', 'acme', 'retrying', 'retrying-1', 'retrying-1', NULL, NULL, NULL, NULL, NULL, '{"of":"event","type":"document.processed"}');
INSERT INTO audit.entries VALUES ('8a61b8a0-2dba-42e5-c715-1846b7ea67d7', '1/845b3083093f6178af3a198298faea91', 0, '2020-01-15 09:00:24.355+00', 'not_sent', 'acme', 'retrying', 'retrying-1', 'retrying-1', NULL, NULL, NULL, NULL, NULL, '{"of":"skip","skip":{"reason":"paused","webhooks":[{"id":"wh_016fa86e9f44b8c9d3fda75249de","label":"ERP"},{"id":"wh_016fa86e9ff86b15081b27aa0046","label":"rows"},{"id":"wh_016fa86ea5ab191763e9c2777d8f","label":"refused"},{"id":"wh_016fa86ea60d346b149126636c5e","label":"gone"},{"id":"wh_016fa86ea69797c0a5d32933c161","label":"unrendered"},{"id":"wh_016fa86eb07bceb7e9487349dfe0","label":"down"},{"id":"wh_016fa86eb0ce038b7b4968b0ee90","label":"blocked"},{"id":"wh_016fa86eb121567a08c63a7d4517","label":"recovering"},{"id":"wh_016fa86eb17ba827dc2880a2bef4","label":"held"}],"more":0},"request":null}');
INSERT INTO audit.entries VALUES ('8a61b8a0-2dba-42e5-c715-1846b7ea67d7', '3/dlv_a1a81b4917d99c60875870fab36d2424/00000/00001a', 2, '2020-01-15 09:00:24.441+00', 'attempt_failed', 'acme', 'retrying', 'retrying-1', 'retrying-1', 'wh_016fa86eb013896ca5e75f898e2e', 'dlv_a1a81b4917d99c60875870fab36d2424', 503, 'http_status', 25, '{"of":"attempt","label":"retrying","row":null,"round":0,"number":1,"url":"http://receiver.test/retrying","responseBody":"","detail":"The endpoint answered 503 Service Unavailable.","nextAttemptAt":"2020-01-15T10:00:24.466Z","exhausted":false,"disables":null}');
INSERT INTO audit.entries VALUES ('f4ac6a18-91d0-ff3e-62cf-182773c515e8', '0', 0, '2020-01-15 09:00:24.42+00', 'received', 'acme', 'down', 'down-1', 'down-1', NULL, NULL, NULL, NULL, NULL, '{"of":"event","type":"document.processed"}');
INSERT INTO audit.entries VALUES ('f4ac6a18-91d0-ff3e-62cf-182773c515e8', '1/919546aa1633a566b57ed63a6ba9bc26', 0, '2020-01-15 09:00:24.42+00', 'not_sent', 'acme', 'down', 'down-1', 'down-1', NULL, NULL, NULL, NULL, NULL, '{"of":"skip","skip":{"reason":"paused","webhooks":[{"id":"wh_016fa86e9f44b8c9d3fda75249de","label":"ERP"},{"id":"wh_016fa86e9ff86b15081b27aa0046","label":"rows"},{"id":"wh_016fa86ea5ab191763e9c2777d8f","label":"refused"},{"id":"wh_016fa86ea60d346b149126636c5e","label":"gone"},{"id":"wh_016fa86ea69797c0a5d32933c161","label":"unrendered"},{"id":"wh_016fa86eb013896ca5e75f898e2e","label":"retrying"},{"id":"wh_016fa86eb0ce038b7b4968b0ee90","label":"blocked"},{"id":"wh_016fa86eb121567a08c63a7d4517","label":"recovering"},{"id":"wh_016fa86eb17ba827dc2880a2bef4","label":"held"}],"more":0},"request":null}');
INSERT INTO audit.entries VALUES ('f4ac6a18-91d0-ff3e-62cf-182773c515e8', '3/dlv_36d7a06357c9252bc26c749dc6e5d23f/00000/00001a', 2, '2020-01-15 09:00:24.524+00', 'attempt_failed', 'acme', 'down', 'down-1', 'down-1', 'wh_016fa86eb07bceb7e9487349dfe0', 'dlv_36d7a06357c9252bc26c749dc6e5d23f', 503, 'http_status', 16, '{"of":"attempt","label":"down","row":null,"round":0,"number":1,"url":"http://receiver.test/down","responseBody":"","detail":"The endpoint answered 503 Service Unavailable.","nextAttemptAt":"2020-01-15T10:00:24.540Z","exhausted":false,"disables":null}');
INSERT INTO audit.entries VALUES ('30ef583b-717f-0e6f-727d-04c4a8978de2', '3/dlv_472e542f8d737c321dd43732d72eae4e/00000/00001a', 2, '2020-01-15 09:00:24.528+00', 'attempt_failed', 'acme', 'retrying', 'retrying-2', 'retrying-2', 'wh_016fa86eb013896ca5e75f898e2e', 'dlv_472e542f8d737c321dd43732d72eae4e', 503, 'http_status', 19, '{"of":"attempt","label":"retrying","row":null,"round":0,"number":1,"url":"http://receiver.test/retrying","responseBody":"","detail":"The endpoint answered 503 Service Unavailable.","nextAttemptAt":"2020-01-15T10:00:24.547Z","exhausted":false,"disables":null}');
INSERT INTO audit.entries VALUES ('30ef583b-717f-0e6f-727d-04c4a8978de2', '0', 0, '2020-01-15 09:00:24.391+00', 'received', 'acme', 'retrying', 'retrying-2', 'retrying-2', NULL, NULL, NULL, NULL, NULL, '{"of":"event","type":"document.processed"}');
INSERT INTO audit.entries VALUES ('30ef583b-717f-0e6f-727d-04c4a8978de2', '1/845b3083093f6178af3a198298faea91', 0, '2020-01-15 09:00:24.391+00', 'not_sent', 'acme', 'retrying', 'retrying-2', 'retrying-2', NULL, NULL, NULL, NULL, NULL, '{"of":"skip","skip":{"reason":"paused","webhooks":[{"id":"wh_016fa86e9f44b8c9d3fda75249de","label":"ERP"},{"id":"wh_016fa86e9ff86b15081b27aa0046","label":"rows"},{"id":"wh_016fa86ea5ab191763e9c2777d8f","label":"refused"},{"id":"wh_016fa86ea60d346b149126636c5e","label":"gone"},{"id":"wh_016fa86ea69797c0a5d32933c161","label":"unrendered"},{"id":"wh_016fa86eb07bceb7e9487349dfe0","label":"down"},{"id":"wh_016fa86eb0ce038b7b4968b0ee90","label":"blocked"},{"id":"wh_016fa86eb121567a08c63a7d4517","label":"recovering"},{"id":"wh_016fa86eb17ba827dc2880a2bef4","label":"held"}],"more":0},"request":null}');
INSERT INTO audit.entries VALUES ('b2369963-6911-4bbf-a14a-1daa7d3f921d', '0', 0, '2020-01-15 09:00:24.461+00', 'received', 'acme', 'blocked', 'blocked-1', 'blocked-1', NULL, NULL, NULL, NULL, NULL, '{"of":"event","type":"document.processed"}');
INSERT INTO audit.entries VALUES ('b2369963-6911-4bbf-a14a-1daa7d3f921d', '1/8dea4a4267f874ab97a815d3d3e1fc18', 0, '2020-01-15 09:00:24.461+00', 'not_sent', 'acme', 'blocked', 'blocked-1', 'blocked-1', NULL, NULL, NULL, NULL, NULL, '{"of":"skip","skip":{"reason":"paused","webhooks":[{"id":"wh_016fa86e9f44b8c9d3fda75249de","label":"ERP"},{"id":"wh_016fa86e9ff86b15081b27aa0046","label":"rows"},{"id":"wh_016fa86ea5ab191763e9c2777d8f","label":"refused"},{"id":"wh_016fa86ea60d346b149126636c5e","label":"gone"},{"id":"wh_016fa86ea69797c0a5d32933c161","label":"unrendered"},{"id":"wh_016fa86eb013896ca5e75f898e2e","label":"retrying"},{"id":"wh_016fa86eb07bceb7e9487349dfe0","label":"down"},{"id":"wh_016fa86eb121567a08c63a7d4517","label":"recovering"},{"id":"wh_016fa86eb17ba827dc2880a2bef4","label":"held"}],"more":0},"request":null}');
INSERT INTO audit.entries VALUES ('81cc2f05-dfd8-88a7-6e4f-39ff596505c7', '0', 0, '2020-01-15 09:00:24.531+00', 'received', 'acme', 'blocked', 'blocked-2', 'blocked-2', NULL, NULL, NULL, NULL, NULL, '{"of":"event","type":"document.processed"}');
INSERT INTO audit.entries VALUES ('81cc2f05-dfd8-88a7-6e4f-39ff596505c7', '1/8dea4a4267f874ab97a815d3d3e1fc18', 0, '2020-01-15 09:00:24.531+00', 'not_sent', 'acme', 'blocked', 'blocked-2', 'blocked-2', NULL, NULL, NULL, NULL, NULL, '{"of":"skip","skip":{"reason":"paused","webhooks":[{"id":"wh_016fa86e9f44b8c9d3fda75249de","label":"ERP"},{"id":"wh_016fa86e9ff86b15081b27aa0046","label":"rows"},{"id":"wh_016fa86ea5ab191763e9c2777d8f","label":"refused"},{"id":"wh_016fa86ea60d346b149126636c5e","label":"gone"},{"id":"wh_016fa86ea69797c0a5d32933c161","label":"unrendered"},{"id":"wh_016fa86eb013896ca5e75f898e2e","label":"retrying"},{"id":"wh_016fa86eb07bceb7e9487349dfe0","label":"down"},{"id":"wh_016fa86eb121567a08c63a7d4517","label":"recovering"},{"id":"wh_016fa86eb17ba827dc2880a2bef4","label":"held"}],"more":0},"request":null}');
INSERT INTO audit.entries VALUES ('1ed0426c-528f-2fef-c427-279687836c3c', '0', 0, '2020-01-15 09:00:24.59+00', 'received', 'acme', 'blocked', 'blocked-3', 'blocked-3', NULL, NULL, NULL, NULL, NULL, '{"of":"event","type":"document.processed"}');
INSERT INTO audit.entries VALUES ('1ed0426c-528f-2fef-c427-279687836c3c', '1/8dea4a4267f874ab97a815d3d3e1fc18', 0, '2020-01-15 09:00:24.59+00', 'not_sent', 'acme', 'blocked', 'blocked-3', 'blocked-3', NULL, NULL, NULL, NULL, NULL, '{"of":"skip","skip":{"reason":"paused","webhooks":[{"id":"wh_016fa86e9f44b8c9d3fda75249de","label":"ERP"},{"id":"wh_016fa86e9ff86b15081b27aa0046","label":"rows"},{"id":"wh_016fa86ea5ab191763e9c2777d8f","label":"refused"},{"id":"wh_016fa86ea60d346b149126636c5e","label":"gone"},{"id":"wh_016fa86ea69797c0a5d32933c161","label":"unrendered"},{"id":"wh_016fa86eb013896ca5e75f898e2e","label":"retrying"},{"id":"wh_016fa86eb07bceb7e9487349dfe0","label":"down"},{"id":"wh_016fa86eb121567a08c63a7d4517","label":"recovering"},{"id":"wh_016fa86eb17ba827dc2880a2bef4","label":"held"}],"more":0},"request":null}');
INSERT INTO audit.entries VALUES ('e521d164-1058-f0c7-e92d-182aaa8046fb', '0', 0, '2020-01-15 09:00:24.606+00', 'received', 'acme', 'recovering', 'recovering-1', 'recovering-1', NULL, NULL, NULL, NULL, NULL, '{"of":"event","type":"document.processed"}');
INSERT INTO audit.entries VALUES ('e521d164-1058-f0c7-e92d-182aaa8046fb', '1/f4b309c7045cb910c9a71eba19acb1c6', 0, '2020-01-15 09:00:24.606+00', 'not_sent', 'acme', 'recovering', 'recovering-1', 'recovering-1', NULL, NULL, NULL, NULL, NULL, '{"of":"skip","skip":{"reason":"paused","webhooks":[{"id":"wh_016fa86e9f44b8c9d3fda75249de","label":"ERP"},{"id":"wh_016fa86e9ff86b15081b27aa0046","label":"rows"},{"id":"wh_016fa86ea5ab191763e9c2777d8f","label":"refused"},{"id":"wh_016fa86ea60d346b149126636c5e","label":"gone"},{"id":"wh_016fa86ea69797c0a5d32933c161","label":"unrendered"},{"id":"wh_016fa86eb013896ca5e75f898e2e","label":"retrying"},{"id":"wh_016fa86eb07bceb7e9487349dfe0","label":"down"},{"id":"wh_016fa86eb0ce038b7b4968b0ee90","label":"blocked"},{"id":"wh_016fa86eb17ba827dc2880a2bef4","label":"held"}],"more":0},"request":null}');
INSERT INTO audit.entries VALUES ('cd2c069f-6bcd-3c63-1550-53eadcdad701', '0', 0, '2020-01-15 09:00:24.659+00', 'received', 'acme', 'held', 'held-1', 'held-1', NULL, NULL, NULL, NULL, NULL, '{"of":"event","type":"document.processed"}');
INSERT INTO audit.entries VALUES ('cd2c069f-6bcd-3c63-1550-53eadcdad701', '1/6e033e05e7b747122742656f747b3c46', 0, '2020-01-15 09:00:24.659+00', 'not_sent', 'acme', 'held', 'held-1', 'held-1', NULL, NULL, NULL, NULL, NULL, '{"of":"skip","skip":{"reason":"paused","webhooks":[{"id":"wh_016fa86e9f44b8c9d3fda75249de","label":"ERP"},{"id":"wh_016fa86e9ff86b15081b27aa0046","label":"rows"},{"id":"wh_016fa86ea5ab191763e9c2777d8f","label":"refused"},{"id":"wh_016fa86ea60d346b149126636c5e","label":"gone"},{"id":"wh_016fa86ea69797c0a5d32933c161","label":"unrendered"},{"id":"wh_016fa86eb013896ca5e75f898e2e","label":"retrying"},{"id":"wh_016fa86eb07bceb7e9487349dfe0","label":"down"},{"id":"wh_016fa86eb0ce038b7b4968b0ee90","label":"blocked"},{"id":"wh_016fa86eb121567a08c63a7d4517","label":"recovering"}],"more":0},"request":null}');
INSERT INTO audit.entries VALUES ('5502350e-076c-ba49-937f-3b9f90705abe', '0', 0, '2020-01-15 09:00:24.729+00', 'received', 'acme', 'held', 'held-2', 'held-2', NULL, NULL, NULL, NULL, NULL, '{"of":"event","type":"document.processed"}');
INSERT INTO audit.entries VALUES ('5502350e-076c-ba49-937f-3b9f90705abe', '1/6e033e05e7b747122742656f747b3c46', 0, '2020-01-15 09:00:24.729+00', 'not_sent', 'acme', 'held', 'held-2', 'held-2', NULL, NULL, NULL, NULL, NULL, '{"of":"skip","skip":{"reason":"paused","webhooks":[{"id":"wh_016fa86e9f44b8c9d3fda75249de","label":"ERP"},{"id":"wh_016fa86e9ff86b15081b27aa0046","label":"rows"},{"id":"wh_016fa86ea5ab191763e9c2777d8f","label":"refused"},{"id":"wh_016fa86ea60d346b149126636c5e","label":"gone"},{"id":"wh_016fa86ea69797c0a5d32933c161","label":"unrendered"},{"id":"wh_016fa86eb013896ca5e75f898e2e","label":"retrying"},{"id":"wh_016fa86eb07bceb7e9487349dfe0","label":"down"},{"id":"wh_016fa86eb0ce038b7b4968b0ee90","label":"blocked"},{"id":"wh_016fa86eb121567a08c63a7d4517","label":"recovering"}],"more":0},"request":null}');
INSERT INTO audit.entries VALUES ('b2369963-6911-4bbf-a14a-1daa7d3f921d', '3/dlv_fdc466e91dfc41563b9ceec937581a74/00000/00001a', 2, '2020-01-15 09:00:24.807+00', 'attempt_failed', 'acme', 'blocked', 'blocked-1', 'blocked-1', 'wh_016fa86eb0ce038b7b4968b0ee90', 'dlv_fdc466e91dfc41563b9ceec937581a74', 503, 'http_status', 17, '{"of":"attempt","label":"blocked","row":null,"round":0,"number":1,"url":"http://receiver.test/blocked","responseBody":"","detail":"The endpoint answered 503 Service Unavailable.","nextAttemptAt":"2020-01-15T10:00:24.824Z","exhausted":false,"disables":null}');
INSERT INTO audit.entries VALUES ('e521d164-1058-f0c7-e92d-182aaa8046fb', '3/dlv_d8d3965e34c55714af05602be587a120/00000/00001a', 2, '2020-01-15 09:00:24.742+00', 'failed', 'acme', 'recovering', 'recovering-1', 'recovering-1', 'wh_016fa86eb121567a08c63a7d4517', 'dlv_d8d3965e34c55714af05602be587a120', 503, 'http_status', 36, '{"of":"attempt","label":"recovering","row":null,"round":0,"number":1,"url":"http://receiver.test/recovering","responseBody":"","detail":"The endpoint answered 503 Service Unavailable.","nextAttemptAt":null,"exhausted":true,"disables":null}');
INSERT INTO audit.entries VALUES ('da2868c7-ec8b-2a32-688a-8f66ade822d0', '3/dlv_bb85ba06a5d53494eb290f0cb8e70b59/00000/00001a', 2, '2020-01-15 09:00:25.845+00', 'delivered', 'acme', 'task', NULL, 'task-1', 'wh_016fa86eb6588612362bf212dced', 'dlv_bb85ba06a5d53494eb290f0cb8e70b59', 200, NULL, 10, '{"of":"attempt","label":"task","row":null,"round":0,"number":1,"url":"http://receiver.test/task","responseBody":"","detail":null,"nextAttemptAt":null,"exhausted":false,"disables":null}');
INSERT INTO audit.entries VALUES ('3ded37ff-fbfd-0834-4a1d-313f9654d784', '0', 0, '2020-01-15 09:00:25.689+00', 'received', 'acme', 'task', NULL, 'task-2', NULL, NULL, NULL, NULL, NULL, '{"of":"event","type":"task.data"}');
INSERT INTO audit.entries VALUES ('3ded37ff-fbfd-0834-4a1d-313f9654d784', '3/dlv_8c15d346e73f5d76f185dcd001763da2/00000/00001a', 2, '2020-01-15 09:00:26.04+00', 'attempt_failed', 'acme', 'task', NULL, 'task-2', 'wh_016fa86eb6588612362bf212dced', 'dlv_8c15d346e73f5d76f185dcd001763da2', 503, 'http_status', 8, '{"of":"attempt","label":"task","row":null,"round":0,"number":1,"url":"http://receiver.test/task","responseBody":"","detail":"The endpoint answered 503 Service Unavailable.","nextAttemptAt":"2020-01-15T10:00:26.048Z","exhausted":false,"disables":null}');
INSERT INTO audit.entries VALUES ('743606cd-c812-8c44-8778-ef0c7ca70de8', '0', 0, '2020-01-15 09:00:26.301+00', 'received', 'acme', 'replay', 'replay-1', 'replay-1', NULL, NULL, NULL, NULL, NULL, '{"of":"event","type":"document.processed"}');
INSERT INTO audit.entries VALUES ('743606cd-c812-8c44-8778-ef0c7ca70de8', '1/0092ff2a9726bb1e17bdc327413d8a97', 0, '2020-01-15 09:00:26.301+00', 'not_sent', 'acme', 'replay', 'replay-1', 'replay-1', NULL, NULL, NULL, NULL, NULL, '{"of":"skip","skip":{"reason":"paused","webhooks":[{"id":"wh_016fa86e9f44b8c9d3fda75249de","label":"ERP"},{"id":"wh_016fa86e9ff86b15081b27aa0046","label":"rows"},{"id":"wh_016fa86ea5ab191763e9c2777d8f","label":"refused"},{"id":"wh_016fa86ea60d346b149126636c5e","label":"gone"},{"id":"wh_016fa86ea69797c0a5d32933c161","label":"unrendered"},{"id":"wh_016fa86eb013896ca5e75f898e2e","label":"retrying"},{"id":"wh_016fa86eb07bceb7e9487349dfe0","label":"down"},{"id":"wh_016fa86eb0ce038b7b4968b0ee90","label":"blocked"},{"id":"wh_016fa86eb121567a08c63a7d4517","label":"recovering"},{"id":"wh_016fa86eb17ba827dc2880a2bef4","label":"held"}],"more":0},"request":null}');
INSERT INTO audit.entries VALUES ('949dd0cb-b0bf-dd22-fc63-cd39322dcc00', '0', 0, '2020-01-15 09:00:26.323+00', 'received', 'acme', 'replay', 'replay-2', 'replay-2', NULL, NULL, NULL, NULL, NULL, '{"of":"event","type":"document.processed"}');
INSERT INTO audit.entries VALUES ('949dd0cb-b0bf-dd22-fc63-cd39322dcc00', '1/0092ff2a9726bb1e17bdc327413d8a97', 0, '2020-01-15 09:00:26.323+00', 'not_sent', 'acme', 'replay', 'replay-2', 'replay-2', NULL, NULL, NULL, NULL, NULL, '{"of":"skip","skip":{"reason":"paused","webhooks":[{"id":"wh_016fa86e9f44b8c9d3fda75249de","label":"ERP"},{"id":"wh_016fa86e9ff86b15081b27aa0046","label":"rows"},{"id":"wh_016fa86ea5ab191763e9c2777d8f","label":"refused"},{"id":"wh_016fa86ea60d346b149126636c5e","label":"gone"},{"id":"wh_016fa86ea69797c0a5d32933c161","label":"unrendered"},{"id":"wh_016fa86eb013896ca5e75f898e2e","label":"retrying"},{"id":"wh_016fa86eb07bceb7e9487349dfe0","label":"down"},{"id":"wh_016fa86eb0ce038b7b4968b0ee90","label":"blocked"},{"id":"wh_016fa86eb121567a08c63a7d4517","label":"recovering"},{"id":"wh_016fa86eb17ba827dc2880a2bef4","label":"held"}],"more":0},"request":null}');
INSERT INTO audit.entries VALUES ('743606cd-c812-8c44-8778-ef0c7ca70de8', '0/rpl_016fa86ebc099a3cf052d44e1896', 0, '2020-01-15 09:00:27.017+00', 'replayed', 'acme', 'replay', 'replay-1', 'replay-1', NULL, NULL, NULL, NULL, NULL, '{"of":"request","request":{"id":"rpl_016fa86ebc099a3cf052d44e1896","kind":"missed","at":"2020-01-15T09:00:27.017Z","by":"the key \"admin\" (key_016fa86e9c55daf05848823a3bc9)"}}');
INSERT INTO audit.entries VALUES ('949dd0cb-b0bf-dd22-fc63-cd39322dcc00', '0/rpl_016fa86ebc099a3cf052d44e1896', 0, '2020-01-15 09:00:27.017+00', 'replayed', 'acme', 'replay', 'replay-2', 'replay-2', NULL, NULL, NULL, NULL, NULL, '{"of":"request","request":{"id":"rpl_016fa86ebc099a3cf052d44e1896","kind":"missed","at":"2020-01-15T09:00:27.017Z","by":"the key \"admin\" (key_016fa86e9c55daf05848823a3bc9)"}}');
INSERT INTO audit.entries VALUES ('71c52bf6-7953-3664-950a-5e29a2ccbcf7', '0/rpl_016fa86ebc099a3cf052d44e1896', 0, '2020-01-15 09:00:27.017+00', 'replayed', 'acme', 'replay', 'replay-3', 'replay-3', NULL, NULL, NULL, NULL, NULL, '{"of":"request","request":{"id":"rpl_016fa86ebc099a3cf052d44e1896","kind":"missed","at":"2020-01-15T09:00:27.017Z","by":"the key \"admin\" (key_016fa86e9c55daf05848823a3bc9)"}}');
INSERT INTO audit.entries VALUES ('578b6acf-fd28-33f4-954a-971f85c07701', '0/rpl_016fa86ebc099a3cf052d44e1896', 0, '2020-01-15 09:00:27.017+00', 'replayed', 'acme', 'replay', 'replay-4', 'replay-4', NULL, NULL, NULL, NULL, NULL, '{"of":"request","request":{"id":"rpl_016fa86ebc099a3cf052d44e1896","kind":"missed","at":"2020-01-15T09:00:27.017Z","by":"the key \"admin\" (key_016fa86e9c55daf05848823a3bc9)"}}');
INSERT INTO audit.entries VALUES ('c8389fbb-1142-abf8-db59-ce46f0035a9f', '0', 0, '2020-01-15 09:00:28.671+00', 'received', 'acme', 'emitted', NULL, 'evt_55a48354605f98c33b0ee709be9d0f93', NULL, NULL, NULL, NULL, NULL, '{"of":"event","type":"order.placed"}');
INSERT INTO audit.entries VALUES ('949dd0cb-b0bf-dd22-fc63-cd39322dcc00', '3/dlv_1f176955695da705fe2a05573312416a/00000/00001c', 1, '2020-01-15 09:00:27.433+00', 'held', 'acme', 'replay', 'replay-2', 'replay-2', 'wh_016fa86ebb745e0506c95a99be59', 'dlv_1f176955695da705fe2a05573312416a', NULL, NULL, NULL, '{"of":"change","label":"replay","row":null,"round":0,"detail":"The webhook is held for maintenance. It goes out on release."}');
INSERT INTO audit.entries VALUES ('71c52bf6-7953-3664-950a-5e29a2ccbcf7', '3/dlv_ba3a69e7df40cad36c91b86a9fce4cfe/00000/00001c', 1, '2020-01-15 09:00:27.433+00', 'held', 'acme', 'replay', 'replay-3', 'replay-3', 'wh_016fa86ebb745e0506c95a99be59', 'dlv_ba3a69e7df40cad36c91b86a9fce4cfe', NULL, NULL, NULL, '{"of":"change","label":"replay","row":null,"round":0,"detail":"The webhook is held for maintenance. It goes out on release."}');
INSERT INTO audit.entries VALUES ('578b6acf-fd28-33f4-954a-971f85c07701', '3/dlv_d208253d5b1c54990817847f2bddaad3/00000/00001c', 1, '2020-01-15 09:00:27.433+00', 'held', 'acme', 'replay', 'replay-4', 'replay-4', 'wh_016fa86ebb745e0506c95a99be59', 'dlv_d208253d5b1c54990817847f2bddaad3', NULL, NULL, NULL, '{"of":"change","label":"replay","row":null,"round":0,"detail":"The webhook is held for maintenance. It goes out on release."}');
INSERT INTO audit.entries VALUES ('743606cd-c812-8c44-8778-ef0c7ca70de8', '3/dlv_a610538a73eab6647f32bcc97d7d9edb/00000/00001a', 2, '2020-01-15 09:00:27.273+00', 'delivered', 'acme', 'replay', 'replay-1', 'replay-1', 'wh_016fa86ebb745e0506c95a99be59', 'dlv_a610538a73eab6647f32bcc97d7d9edb', 200, NULL, 139, '{"of":"attempt","label":"replay","row":null,"round":0,"number":1,"url":"http://receiver.test/replay","responseBody":"","detail":null,"nextAttemptAt":null,"exhausted":false,"disables":null}');
INSERT INTO audit.entries VALUES ('c8389fbb-1142-abf8-db59-ce46f0035a9f', '3/dlv_e5973a037446c027b58ba1d770642c55/00000/00001a', 2, '2020-01-15 09:00:28.82+00', 'delivered', 'acme', 'emitted', NULL, 'evt_55a48354605f98c33b0ee709be9d0f93', 'wh_016fa86ebf2f18febb89ce69beb8', 'dlv_e5973a037446c027b58ba1d770642c55', 200, NULL, 11, '{"of":"attempt","label":"emitted","row":null,"round":0,"number":1,"url":"http://receiver.test/emitted","responseBody":"","detail":null,"nextAttemptAt":null,"exhausted":false,"disables":null}');
INSERT INTO audit.entries VALUES ('1fba83b7-73a8-758d-9f9d-f7b91d8d535a', '0', 0, '2020-01-15 09:00:28.755+00', 'received', 'acme', 'emitted', NULL, 'evt_f2f6c7ba70088f4b2e038d2bb9dbe7ec', NULL, NULL, NULL, NULL, NULL, '{"of":"event","type":"order.placed"}');
INSERT INTO audit.entries VALUES ('1fba83b7-73a8-758d-9f9d-f7b91d8d535a', '3/dlv_497cc0521ba11169b369f1d1e86cee1c/00000/00001a', 2, '2020-01-15 09:00:28.997+00', 'delivered', 'acme', 'emitted', NULL, 'evt_f2f6c7ba70088f4b2e038d2bb9dbe7ec', 'wh_016fa86ebf2f18febb89ce69beb8', 'dlv_497cc0521ba11169b369f1d1e86cee1c', 200, NULL, 6, '{"of":"attempt","label":"emitted","row":null,"round":0,"number":1,"url":"http://receiver.test/emitted","responseBody":"","detail":null,"nextAttemptAt":null,"exhausted":false,"disables":null}');
INSERT INTO audit.entries VALUES ('99e9757f-706c-9c62-41d9-1c8437e6af13', '0', 0, '2020-01-15 09:00:30.135+00', 'received', 'acme', 'waiting', 'waiting-1', 'waiting-1', NULL, NULL, NULL, NULL, NULL, '{"of":"event","type":"template.needed"}');
INSERT INTO audit.entries VALUES ('99e9757f-706c-9c62-41d9-1c8437e6af13', '1/08a85df34721daf8d18dd94780fbe74c', 0, '2020-01-15 09:00:30.135+00', 'not_sent', 'acme', 'waiting', 'waiting-1', 'waiting-1', NULL, NULL, NULL, NULL, NULL, '{"of":"skip","skip":{"reason":"no_webhook","webhooks":[],"more":0},"request":null}');
INSERT INTO audit.entries VALUES ('5df4a422-ad83-d16f-4b02-99e0a546e05c', '0', 0, '2020-01-15 09:00:30.184+00', 'received', 'acme', 'waiting', 'waiting-2', 'waiting-2', NULL, NULL, NULL, NULL, NULL, '{"of":"event","type":"template.needed"}');
INSERT INTO audit.entries VALUES ('5df4a422-ad83-d16f-4b02-99e0a546e05c', '1/08a85df34721daf8d18dd94780fbe74c', 0, '2020-01-15 09:00:30.184+00', 'not_sent', 'acme', 'waiting', 'waiting-2', 'waiting-2', NULL, NULL, NULL, NULL, NULL, '{"of":"skip","skip":{"reason":"no_webhook","webhooks":[],"more":0},"request":null}');


--
-- Data for Name: erased; Type: TABLE DATA; Schema: audit; Owner: -
--



--
-- Data for Name: events; Type: TABLE DATA; Schema: audit; Owner: -
--

INSERT INTO audit.events VALUES ('35668623-41e5-4a65-6a34-e9da67a188fb', 'demo', 'invoices', 'document.processed', 'sample', 'inv-1001', 2, '2020-01-15 09:00:18.067+00', '2020-01-15 09:00:18.067+00', 0, NULL, NULL, NULL, '\x7b226e756d626572223a2231303031222c22746f74616c223a31392e35302c224974656d73223a5b7b22736b75223a2241222c22746f74616c223a372e30307d2c7b22736b75223a2242222c22746f74616c223a31322e35307d5d7d');
INSERT INTO audit.events VALUES ('5c06e23b-c1e3-3204-3953-4f6f2af09fe4', 'acme', 'invoices', 'document.processed', '1001', '1001', 2, '2020-01-15 09:00:19.89+00', '2020-01-15 09:00:19.89+00', 1, NULL, NULL, NULL, '\x7b226e756d626572223a2231303031222c22637573746f6d6572223a225a6fc3ab222c22746f74616c223a31392e35302c22726566223a31323334353637383930313233343536373839302c224974656d73223a5b7b22736b75223a2241222c22746f74616c223a372e30307d2c7b22736b75223a2242222c22746f74616c223a31322e35307d5d7d');
INSERT INTO audit.events VALUES ('2a58c09a-8b16-ff13-9270-305ea6a4e82f', 'acme', 'refused', 'document.processed', 'refused-1', 'refused-1', 2, '2020-01-15 09:00:21.591+00', '2020-01-15 09:00:21.591+00', 0, NULL, NULL, NULL, '\x7b226964223a22726566757365642d31227d');
INSERT INTO audit.events VALUES ('6be81228-2e7f-0d26-9b5f-2979486e7399', 'acme', 'gone', 'document.processed', 'gone-1', 'gone-1', 2, '2020-01-15 09:00:21.881+00', '2020-01-15 09:00:21.881+00', 1, NULL, NULL, NULL, '\x7b226964223a22676f6e652d31227d');
INSERT INTO audit.events VALUES ('da55bcdf-29eb-e885-9304-62e0c41dcf31', 'acme', 'unrendered', 'document.processed', 'unrendered-1', 'unrendered-1', 2, '2020-01-15 09:00:22.223+00', '2020-01-15 09:00:22.223+00', 4, NULL, NULL, NULL, '\x7b226964223a22756e72656e64657265642d31227d');
INSERT INTO audit.events VALUES ('cab9b1ac-cd9e-fc5f-1829-de634491e98b', 'acme', 'deleted', 'document.processed', 'deleted-1', 'deleted-1', 2, '2020-01-15 09:00:23.331+00', '2020-01-15 09:00:23.331+00', 5, NULL, NULL, NULL, '\x7b226964223a2264656c657465642d31227d');
INSERT INTO audit.events VALUES ('8a61b8a0-2dba-42e5-c715-1846b7ea67d7', 'acme', 'retrying', 'document.processed', 'retrying-1', 'retrying-1', 2, '2020-01-15 09:00:24.355+00', '2020-01-15 09:00:24.355+00', 8, NULL, NULL, NULL, '\x7b226964223a227265747279696e672d31227d');
INSERT INTO audit.events VALUES ('f4ac6a18-91d0-ff3e-62cf-182773c515e8', 'acme', 'down', 'document.processed', 'down-1', 'down-1', 2, '2020-01-15 09:00:24.42+00', '2020-01-15 09:00:24.42+00', 2, NULL, NULL, NULL, '\x7b226964223a22646f776e2d31227d');
INSERT INTO audit.events VALUES ('30ef583b-717f-0e6f-727d-04c4a8978de2', 'acme', 'retrying', 'document.processed', 'retrying-2', 'retrying-2', 2, '2020-01-15 09:00:24.391+00', '2020-01-15 09:00:24.391+00', 9, NULL, NULL, NULL, '\x7b226964223a227265747279696e672d32227d');
INSERT INTO audit.events VALUES ('b2369963-6911-4bbf-a14a-1daa7d3f921d', 'acme', 'blocked', 'document.processed', 'blocked-1', 'blocked-1', 2, '2020-01-15 09:00:24.461+00', '2020-01-15 09:00:24.461+00', 10, NULL, NULL, NULL, '\x7b226964223a22626c6f636b65642d31227d');
INSERT INTO audit.events VALUES ('81cc2f05-dfd8-88a7-6e4f-39ff596505c7', 'acme', 'blocked', 'document.processed', 'blocked-2', 'blocked-2', 2, '2020-01-15 09:00:24.531+00', '2020-01-15 09:00:24.531+00', 11, NULL, NULL, NULL, '\x7b226964223a22626c6f636b65642d32227d');
INSERT INTO audit.events VALUES ('1ed0426c-528f-2fef-c427-279687836c3c', 'acme', 'blocked', 'document.processed', 'blocked-3', 'blocked-3', 2, '2020-01-15 09:00:24.59+00', '2020-01-15 09:00:24.59+00', 12, NULL, NULL, NULL, '\x7b226964223a22626c6f636b65642d33227d');
INSERT INTO audit.events VALUES ('e521d164-1058-f0c7-e92d-182aaa8046fb', 'acme', 'recovering', 'document.processed', 'recovering-1', 'recovering-1', 2, '2020-01-15 09:00:24.606+00', '2020-01-15 09:00:24.606+00', 3, NULL, NULL, NULL, '\x7b226964223a227265636f766572696e672d31227d');
INSERT INTO audit.events VALUES ('cd2c069f-6bcd-3c63-1550-53eadcdad701', 'acme', 'held', 'document.processed', 'held-1', 'held-1', 2, '2020-01-15 09:00:24.659+00', '2020-01-15 09:00:24.659+00', 4, NULL, NULL, NULL, '\x7b226964223a2268656c642d31227d');
INSERT INTO audit.events VALUES ('5502350e-076c-ba49-937f-3b9f90705abe', 'acme', 'held', 'document.processed', 'held-2', 'held-2', 2, '2020-01-15 09:00:24.729+00', '2020-01-15 09:00:24.729+00', 5, NULL, NULL, NULL, '\x7b226964223a2268656c642d32227d');
INSERT INTO audit.events VALUES ('bdb3f550-7cc0-999e-697e-c7a9226e9192', 'acme', 'held', 'document.processed', 'held-3', 'held-3', 2, '2020-01-15 09:00:24.804+00', '2020-01-15 09:00:24.804+00', 6, NULL, NULL, NULL, '\x7b226964223a2268656c642d33227d');
INSERT INTO audit.events VALUES ('a8e6c4e7-e8f6-9365-8b3d-4ca4988a6161', 'acme', 'held', 'document.processed', 'held-4', 'held-4', 2, '2020-01-15 09:00:24.917+00', '2020-01-15 09:00:24.917+00', 7, NULL, NULL, NULL, '\x7b226964223a2268656c642d34227d');
INSERT INTO audit.events VALUES ('da2868c7-ec8b-2a32-688a-8f66ade822d0', 'acme', 'task', 'task.data', 'task-1', NULL, 1, '2020-01-15 09:00:25.665+00', '2020-01-15 09:00:25.665+00', 0, '{"id":3920415,"name":"Books","urls":["https://example.com/list"]}', 1, NULL, '\x5b7b227469746c65223a22456d6d61227d2c7b227469746c65223a2250657273756173696f6e227d5d');
INSERT INTO audit.events VALUES ('3ded37ff-fbfd-0834-4a1d-313f9654d784', 'acme', 'task', 'task.data', 'task-2', NULL, 1, '2020-01-15 09:00:25.689+00', '2020-01-15 09:00:25.689+00', 1, '{"id":3920415,"name":"Books","urls":["https://example.com/list"]}', 3, NULL, '\x5b7b227469746c65223a224d6964646c656d61726368227d5d');
INSERT INTO audit.events VALUES ('743606cd-c812-8c44-8778-ef0c7ca70de8', 'acme', 'replay', 'document.processed', 'replay-1', 'replay-1', 2, '2020-01-15 09:00:26.301+00', '2020-01-15 09:00:26.301+00', 8, NULL, NULL, NULL, '\x7b226964223a227265706c61792d31227d');
INSERT INTO audit.events VALUES ('949dd0cb-b0bf-dd22-fc63-cd39322dcc00', 'acme', 'replay', 'document.processed', 'replay-2', 'replay-2', 2, '2020-01-15 09:00:26.323+00', '2020-01-15 09:00:26.323+00', 9, NULL, NULL, NULL, '\x7b226964223a227265706c61792d32227d');
INSERT INTO audit.events VALUES ('71c52bf6-7953-3664-950a-5e29a2ccbcf7', 'acme', 'replay', 'document.processed', 'replay-3', 'replay-3', 2, '2020-01-15 09:00:26.394+00', '2020-01-15 09:00:26.394+00', 10, NULL, NULL, NULL, '\x7b226964223a227265706c61792d33227d');
INSERT INTO audit.events VALUES ('578b6acf-fd28-33f4-954a-971f85c07701', 'acme', 'replay', 'document.processed', 'replay-4', 'replay-4', 2, '2020-01-15 09:00:26.427+00', '2020-01-15 09:00:26.427+00', 11, NULL, NULL, NULL, '\x7b226964223a227265706c61792d34227d');
INSERT INTO audit.events VALUES ('3785f233-ba32-5c7b-d562-2b5293f2d306', 'acme', 'replay', 'document.processed', 'replay-5', 'replay-5', 2, '2020-01-15 09:00:26.501+00', '2020-01-15 09:00:26.501+00', 12, NULL, NULL, NULL, '\x7b226964223a227265706c61792d35227d');
INSERT INTO audit.events VALUES ('87a58868-76b7-6557-7ec1-e7f78d1b8066', 'acme', 'replay', 'document.processed', 'replay-6', 'replay-6', 2, '2020-01-15 09:00:26.541+00', '2020-01-15 09:00:26.541+00', 13, NULL, NULL, NULL, '\x7b226964223a227265706c61792d36227d');
INSERT INTO audit.events VALUES ('c8389fbb-1142-abf8-db59-ce46f0035a9f', 'acme', 'emitted', 'order.placed', 'evt_55a48354605f98c33b0ee709be9d0f93', NULL, 1, '2020-01-15 09:00:28.671+00', '2020-01-15 09:00:28.671+00', 0, NULL, NULL, 'flw_016fa86ebf8d6d1f695b37dc63a4', '\x7b226964223a312c22637573746f6d65722e6e616d65223a225a6fc3ab222c226974656d732e736b75223a2241222c226974656d732e7072696365223a372e30307d');
INSERT INTO audit.events VALUES ('1fba83b7-73a8-758d-9f9d-f7b91d8d535a', 'acme', 'emitted', 'order.placed', 'evt_f2f6c7ba70088f4b2e038d2bb9dbe7ec', NULL, 1, '2020-01-15 09:00:28.755+00', '2020-01-15 09:00:28.755+00', 1, NULL, NULL, 'flw_016fa86ebf8d6d1f695b37dc63a4', '\x7b226964223a322c22637573746f6d65722e6e616d65223a225a6fc3ab222c226974656d732e736b75223a2241222c226974656d732e7072696365223a31322e35307d');
INSERT INTO audit.events VALUES ('99e9757f-706c-9c62-41d9-1c8437e6af13', 'acme', 'waiting', 'template.needed', 'waiting-1', 'waiting-1', 2, '2020-01-15 09:00:30.135+00', '2020-01-15 09:00:30.135+00', 0, NULL, NULL, NULL, '\x7b227061676573223a327d');
INSERT INTO audit.events VALUES ('5df4a422-ad83-d16f-4b02-99e0a546e05c', 'acme', 'waiting', 'template.needed', 'waiting-2', 'waiting-2', 2, '2020-01-15 09:00:30.184+00', '2020-01-15 09:00:30.184+00', 1, NULL, NULL, NULL, '\x7b227061676573223a327d');


--
-- Data for Name: migrations; Type: TABLE DATA; Schema: audit; Owner: -
--

INSERT INTO audit.migrations VALUES (1, 1798600000000, 'Log1798600000000');
INSERT INTO audit.migrations VALUES (2, 1798700000000, 'Erased1798700000000');
INSERT INTO audit.migrations VALUES (3, 1798700000001, 'Upkeep1798700000001');
INSERT INTO audit.migrations VALUES (4, 1798700000002, 'QuickCompression1798700000002');
INSERT INTO audit.migrations VALUES (5, 1798700000003, 'FewerStatistics1798700000003');


--
-- Data for Name: rebuilds; Type: TABLE DATA; Schema: audit; Owner: -
--



--
-- Data for Name: rejections; Type: TABLE DATA; Schema: audit; Owner: -
--

INSERT INTO audit.rejections VALUES ('rej_4a50321ba55b096f795f4beb2bfddc3e', 'acme', 'unknown_mailbox', '2020-01-15 09:00:23.791+00', 6, '{"id":"rej_4a50321ba55b096f795f4beb2bfddc3e","account":"acme","code":"unknown_mailbox","detail":"/mailbox: The account has no mailbox \"late\". Create it with POST /v1/mailboxes.","topic":"document.processed","partition":0,"offset":6,"at":"2020-01-15T09:00:23.791Z","key":null,"size":92,"retriedAt":null,"accepted":false,"about":"02d4cc190d952bb609400cff278a51c8"}', '\x7b226163636f756e74223a2261636d65222c226d61696c626f78223a226c617465222c226964223a226c6174652d31222c22646f63756d656e74223a226c6174652d31222c2264617461223a7b226964223a226c6174652d31227d7d', false, '2020-01-15 09:00:23.791+00', '02d4cc190d952bb609400cff278a51c8');
INSERT INTO audit.rejections VALUES ('rej_f65283fc587e0032d05272951c23b82b', NULL, 'invalid_json', '2020-01-15 09:00:23.791+00', 7, '{"id":"rej_f65283fc587e0032d05272951c23b82b","account":null,"code":"invalid_json","detail":"Not valid JSON: expected a closing quote but the text ends at line 1, column 9.","topic":"document.processed","partition":0,"offset":7,"at":"2020-01-15T09:00:23.791Z","key":null,"size":8,"retriedAt":null,"accepted":false}', '\x7b2262726f6b656e', false, '2020-01-15 09:00:23.791+00', NULL);


--
-- Data for Name: replays; Type: TABLE DATA; Schema: audit; Owner: -
--

INSERT INTO audit.replays VALUES ('rpl_016fa86ebc099a3cf052d44e1896', 'acme', 'wh_016fa86ebb745e0506c95a99be59', 'missed', '2020-01-01 00:00:00+00', '2020-01-15 09:00:27.017+00', 'the key "admin" (key_016fa86e9c55daf05848823a3bc9)', 'running', 6, 4, 'WyIyMDIwLTAxLTE1VDA5OjAwOjI2LjQyN1oiLDExLCI1NzhiNmFjZmZkMjgzM2Y0OTU0YTk3MWY4NWMwNzcwMSJd', '578b6acf-fd28-33f4-954a-971f85c07701', '0/rpl_016fa86ebc099a3cf052d44e1896', '2020-01-15 09:00:27.085001+00', '2020-01-15 09:00:27.017+00');


--
-- Data for Name: erased; Type: TABLE DATA; Schema: delivery; Owner: -
--



--
-- Data for Name: exhausted; Type: TABLE DATA; Schema: delivery; Owner: -
--

INSERT INTO delivery.exhausted VALUES ('dlv_d8d3965e34c55714af05602be587a120', 'wh_016fa86eb121567a08c63a7d4517', 15, '2020-01-15 09:00:24.953457+00', '{"delivery":{"id":"dlv_d8d3965e34c55714af05602be587a120","round":0,"account":"acme","mailbox":"recovering","document":"recovering-1","event":"recovering-1","eventKey":"e521d1641058f0c7e92d182aaa8046fb","eventType":"document.processed","position":3,"webhook":"wh_016fa86eb121567a08c63a7d4517","label":"recovering","trigger":"document.processed","row":null,"request":null,"bodyDigest":"data","createdAt":"2020-01-15T09:00:24.606Z"},"values":[],"failure":null,"taskKey":null}', '\x7b226964223a227265636f766572696e672d31227d');


--
-- Data for Name: failing; Type: TABLE DATA; Schema: delivery; Owner: -
--

INSERT INTO delivery.failing VALUES ('wh_016fa86eb121567a08c63a7d4517', '2020-01-15 09:00:24.742+00');


--
-- Data for Name: migrations; Type: TABLE DATA; Schema: delivery; Owner: -
--

INSERT INTO delivery.migrations VALUES (1, 1798600000000, 'Queue1798600000000');
INSERT INTO delivery.migrations VALUES (2, 1798700000000, 'Erased1798700000000');
INSERT INTO delivery.migrations VALUES (3, 1798700000001, 'UncompressedQueue1798700000001');
INSERT INTO delivery.migrations VALUES (4, 1798700000002, 'FewerStatistics1798700000002');


--
-- Data for Name: queue; Type: TABLE DATA; Schema: delivery; Owner: -
--

INSERT INTO delivery.queue OVERRIDING SYSTEM VALUE VALUES ('dlv_a1a81b4917d99c60875870fab36d2424', 0, 12, 'wh_016fa86eb013896ca5e75f898e2e', 'retrying', NULL, NULL, false, NULL, '2020-01-15 10:00:24.466+00', NULL, '2020-01-15 09:00:24.428+00', 1, 1, 1, '2020-01-15 09:00:24.433326+00', '{"delivery":{"id":"dlv_a1a81b4917d99c60875870fab36d2424","round":0,"account":"acme","mailbox":"retrying","document":"retrying-1","event":"retrying-1","eventKey":"8a61b8a02dba42e5c7151846b7ea67d7","eventType":"document.processed","position":8,"webhook":"wh_016fa86eb013896ca5e75f898e2e","label":"retrying","trigger":"document.processed","row":null,"request":null,"bodyDigest":"data","createdAt":"2020-01-15T09:00:24.355Z"},"values":[],"failure":null,"taskKey":null}', '\x7b226964223a227265747279696e672d31227d');
INSERT INTO delivery.queue OVERRIDING SYSTEM VALUE VALUES ('dlv_36d7a06357c9252bc26c749dc6e5d23f', 0, 13, 'wh_016fa86eb07bceb7e9487349dfe0', 'down', NULL, NULL, false, NULL, '2020-01-15 10:00:24.54+00', NULL, '2020-01-15 09:00:24.517+00', 1, 1, 1, '2020-01-15 09:00:24.518154+00', '{"delivery":{"id":"dlv_36d7a06357c9252bc26c749dc6e5d23f","round":0,"account":"acme","mailbox":"down","document":"down-1","event":"down-1","eventKey":"f4ac6a1891d0ff3e62cf182773c515e8","eventType":"document.processed","position":2,"webhook":"wh_016fa86eb07bceb7e9487349dfe0","label":"down","trigger":"document.processed","row":null,"request":null,"bodyDigest":"data","createdAt":"2020-01-15T09:00:24.420Z"},"values":[],"failure":null,"taskKey":null}', '\x7b226964223a22646f776e2d31227d');
INSERT INTO delivery.queue OVERRIDING SYSTEM VALUE VALUES ('dlv_472e542f8d737c321dd43732d72eae4e', 0, 14, 'wh_016fa86eb013896ca5e75f898e2e', 'retrying', NULL, NULL, false, NULL, '2020-01-15 10:00:24.547+00', NULL, '2020-01-15 09:00:24.517+00', 1, 1, 1, '2020-01-15 09:00:24.518154+00', '{"delivery":{"id":"dlv_472e542f8d737c321dd43732d72eae4e","round":0,"account":"acme","mailbox":"retrying","document":"retrying-2","event":"retrying-2","eventKey":"30ef583b717f0e6f727d04c4a8978de2","eventType":"document.processed","position":9,"webhook":"wh_016fa86eb013896ca5e75f898e2e","label":"retrying","trigger":"document.processed","row":null,"request":null,"bodyDigest":"data","createdAt":"2020-01-15T09:00:24.391Z"},"values":[],"failure":null,"taskKey":null}', '\x7b226964223a227265747279696e672d32227d');
INSERT INTO delivery.queue OVERRIDING SYSTEM VALUE VALUES ('dlv_fdc466e91dfc41563b9ceec937581a74', 0, 16, 'wh_016fa86eb0ce038b7b4968b0ee90', 'blocked', NULL, 'mailbox blocked', false, NULL, '2020-01-15 10:00:24.824+00', NULL, '2020-01-15 09:00:24.749+00', 1, 1, 1, '2020-01-15 09:00:24.735184+00', '{"delivery":{"id":"dlv_fdc466e91dfc41563b9ceec937581a74","round":0,"account":"acme","mailbox":"blocked","document":"blocked-1","event":"blocked-1","eventKey":"b236996369114bbfa14a1daa7d3f921d","eventType":"document.processed","position":10,"webhook":"wh_016fa86eb0ce038b7b4968b0ee90","label":"blocked","trigger":"document.processed","row":null,"request":null,"bodyDigest":"data","createdAt":"2020-01-15T09:00:24.461Z"},"values":[],"failure":null,"taskKey":null}', '\x7b226964223a22626c6f636b65642d31227d');
INSERT INTO delivery.queue OVERRIDING SYSTEM VALUE VALUES ('dlv_009f3f981c1f3a624caa383b7d234c98', 0, 17, 'wh_016fa86eb0ce038b7b4968b0ee90', 'blocked', NULL, 'mailbox blocked', false, NULL, '2020-01-15 09:00:24.732+00', NULL, '2020-01-15 09:00:24.732+00', 0, 0, 0, '2020-01-15 09:00:24.735184+00', '{"delivery":{"id":"dlv_009f3f981c1f3a624caa383b7d234c98","round":0,"account":"acme","mailbox":"blocked","document":"blocked-2","event":"blocked-2","eventKey":"81cc2f05dfd888a76e4f39ff596505c7","eventType":"document.processed","position":11,"webhook":"wh_016fa86eb0ce038b7b4968b0ee90","label":"blocked","trigger":"document.processed","row":null,"request":null,"bodyDigest":"data","createdAt":"2020-01-15T09:00:24.531Z"},"values":[],"failure":null,"taskKey":null}', '\x7b226964223a22626c6f636b65642d32227d');
INSERT INTO delivery.queue OVERRIDING SYSTEM VALUE VALUES ('dlv_9776ce26ff036954ef612e8963ff73fa', 0, 18, 'wh_016fa86eb0ce038b7b4968b0ee90', 'blocked', NULL, 'mailbox blocked', false, NULL, '2020-01-15 09:00:24.732+00', NULL, '2020-01-15 09:00:24.732+00', 0, 0, 0, '2020-01-15 09:00:24.735184+00', '{"delivery":{"id":"dlv_9776ce26ff036954ef612e8963ff73fa","round":0,"account":"acme","mailbox":"blocked","document":"blocked-3","event":"blocked-3","eventKey":"1ed0426c528f2fefc427279687836c3c","eventType":"document.processed","position":12,"webhook":"wh_016fa86eb0ce038b7b4968b0ee90","label":"blocked","trigger":"document.processed","row":null,"request":null,"bodyDigest":"data","createdAt":"2020-01-15T09:00:24.590Z"},"values":[],"failure":null,"taskKey":null}', '\x7b226964223a22626c6f636b65642d33227d');
INSERT INTO delivery.queue OVERRIDING SYSTEM VALUE VALUES ('dlv_ff0fcd77b25ac7eb005024764919a729', 0, 19, 'wh_016fa86eb17ba827dc2880a2bef4', 'held', NULL, 'mailbox held', true, NULL, '1970-01-01 00:00:00+00', NULL, '2020-01-15 09:00:24.971+00', 1, 0, 0, '2020-01-15 09:00:24.972179+00', '{"delivery":{"id":"dlv_ff0fcd77b25ac7eb005024764919a729","round":0,"account":"acme","mailbox":"held","document":"held-1","event":"held-1","eventKey":"cd2c069f6bcd3c63155053eadcdad701","eventType":"document.processed","position":4,"webhook":"wh_016fa86eb17ba827dc2880a2bef4","label":"held","trigger":"document.processed","row":null,"request":null,"bodyDigest":"data","createdAt":"2020-01-15T09:00:24.659Z"},"values":[],"failure":null,"taskKey":null}', '\x7b226964223a2268656c642d31227d');
INSERT INTO delivery.queue OVERRIDING SYSTEM VALUE VALUES ('dlv_54f5a502907e0ec1f35846f4f4a76239', 0, 21, 'wh_016fa86eb17ba827dc2880a2bef4', 'held', NULL, 'mailbox held', true, NULL, '1970-01-01 00:00:00+00', NULL, '2020-01-15 09:00:25.056+00', 1, 0, 0, '2020-01-15 09:00:25.061361+00', '{"delivery":{"id":"dlv_54f5a502907e0ec1f35846f4f4a76239","round":0,"account":"acme","mailbox":"held","document":"held-3","event":"held-3","eventKey":"bdb3f5507cc0999e697ec7a9226e9192","eventType":"document.processed","position":6,"webhook":"wh_016fa86eb17ba827dc2880a2bef4","label":"held","trigger":"document.processed","row":null,"request":null,"bodyDigest":"data","createdAt":"2020-01-15T09:00:24.804Z"},"values":[],"failure":null,"taskKey":null}', '\x7b226964223a2268656c642d33227d');
INSERT INTO delivery.queue OVERRIDING SYSTEM VALUE VALUES ('dlv_7ae641a6a10b3fc4a6e7dcbbf80d86e6', 0, 22, 'wh_016fa86eb17ba827dc2880a2bef4', 'held', NULL, 'mailbox held', true, NULL, '1970-01-01 00:00:00+00', NULL, '2020-01-15 09:00:25.056+00', 1, 0, 0, '2020-01-15 09:00:25.061361+00', '{"delivery":{"id":"dlv_7ae641a6a10b3fc4a6e7dcbbf80d86e6","round":0,"account":"acme","mailbox":"held","document":"held-4","event":"held-4","eventKey":"a8e6c4e7e8f693658b3d4ca4988a6161","eventType":"document.processed","position":7,"webhook":"wh_016fa86eb17ba827dc2880a2bef4","label":"held","trigger":"document.processed","row":null,"request":null,"bodyDigest":"data","createdAt":"2020-01-15T09:00:24.917Z"},"values":[],"failure":null,"taskKey":null}', '\x7b226964223a2268656c642d34227d');
INSERT INTO delivery.queue OVERRIDING SYSTEM VALUE VALUES ('dlv_8c15d346e73f5d76f185dcd001763da2', 0, 24, 'wh_016fa86eb6588612362bf212dced', 'task', '5156f03d2aae2633bda434f94baf5f3b', '5156f03d2aae2633bda434f94baf5f3b', false, NULL, '2020-01-15 10:00:26.048+00', NULL, '2020-01-15 09:00:25.996+00', 1, 1, 1, '2020-01-15 09:00:25.965901+00', '{"delivery":{"id":"dlv_8c15d346e73f5d76f185dcd001763da2","round":0,"account":"acme","mailbox":"task","document":null,"event":"task-2","eventKey":"3ded37fffbfd08344a1d313f9654d784","eventType":"task.data","position":1,"webhook":"wh_016fa86eb6588612362bf212dced","label":"task","trigger":"task","row":null,"request":null,"bodyDigest":"98d71f284a6ed8c61e95c945f33de56a","createdAt":"2020-01-15T09:00:25.689Z"},"values":[],"failure":null,"taskKey":"5156f03d2aae2633bda434f94baf5f3b"}', '\x7b227461736b5f6964223a333932303431352c227461736b5f6e616d65223a22426f6f6b73222c2274797065223a2264617461222c2275726c73223a5b2268747470733a2f2f6578616d706c652e636f6d2f6c697374225d2c22646174615f6c697374223a5b7b225f6964223a2230303030303030303030303033222c2264617461223a7b227469746c65223a224d6964646c656d61726368227d7d5d7d');
INSERT INTO delivery.queue OVERRIDING SYSTEM VALUE VALUES ('dlv_1f176955695da705fe2a05573312416a', 0, 26, 'wh_016fa86ebb745e0506c95a99be59', 'replay', NULL, NULL, true, NULL, '1970-01-01 00:00:00+00', NULL, '2020-01-15 09:00:27.246+00', 1, 0, 0, '2020-01-15 09:00:27.248614+00', '{"delivery":{"id":"dlv_1f176955695da705fe2a05573312416a","round":0,"account":"acme","mailbox":"replay","document":"replay-2","event":"replay-2","eventKey":"949dd0cbb0bfdd22fc63cd39322dcc00","eventType":"document.processed","position":9,"webhook":"wh_016fa86ebb745e0506c95a99be59","label":"replay","trigger":"document.processed","row":null,"request":"rpl_016fa86ebc099a3cf052d44e1896","bodyDigest":"data","createdAt":"2020-01-15T09:00:27.017Z"},"values":[],"failure":null,"taskKey":null}', '\x7b226964223a227265706c61792d32227d');
INSERT INTO delivery.queue OVERRIDING SYSTEM VALUE VALUES ('dlv_ba3a69e7df40cad36c91b86a9fce4cfe', 0, 27, 'wh_016fa86ebb745e0506c95a99be59', 'replay', NULL, NULL, true, NULL, '1970-01-01 00:00:00+00', NULL, '2020-01-15 09:00:27.246+00', 1, 0, 0, '2020-01-15 09:00:27.248614+00', '{"delivery":{"id":"dlv_ba3a69e7df40cad36c91b86a9fce4cfe","round":0,"account":"acme","mailbox":"replay","document":"replay-3","event":"replay-3","eventKey":"71c52bf679533664950a5e29a2ccbcf7","eventType":"document.processed","position":10,"webhook":"wh_016fa86ebb745e0506c95a99be59","label":"replay","trigger":"document.processed","row":null,"request":"rpl_016fa86ebc099a3cf052d44e1896","bodyDigest":"data","createdAt":"2020-01-15T09:00:27.017Z"},"values":[],"failure":null,"taskKey":null}', '\x7b226964223a227265706c61792d33227d');
INSERT INTO delivery.queue OVERRIDING SYSTEM VALUE VALUES ('dlv_d208253d5b1c54990817847f2bddaad3', 0, 28, 'wh_016fa86ebb745e0506c95a99be59', 'replay', NULL, NULL, true, NULL, '1970-01-01 00:00:00+00', NULL, '2020-01-15 09:00:27.246+00', 1, 0, 0, '2020-01-15 09:00:27.248614+00', '{"delivery":{"id":"dlv_d208253d5b1c54990817847f2bddaad3","round":0,"account":"acme","mailbox":"replay","document":"replay-4","event":"replay-4","eventKey":"578b6acffd2833f4954a971f85c07701","eventType":"document.processed","position":11,"webhook":"wh_016fa86ebb745e0506c95a99be59","label":"replay","trigger":"document.processed","row":null,"request":"rpl_016fa86ebc099a3cf052d44e1896","bodyDigest":"data","createdAt":"2020-01-15T09:00:27.017Z"},"values":[],"failure":null,"taskKey":null}', '\x7b226964223a227265706c61792d34227d');
INSERT INTO delivery.queue OVERRIDING SYSTEM VALUE VALUES ('dlv_ab88801af7c5cba8752988a968fc662b', 0, 32, 'wh_016fa86ecf64d1db89475a0b10be', 'interrupted', NULL, NULL, false, NULL, '2020-01-15 09:02:04.471+00', 'hookyard.delivery.e47c514963e4', '2020-01-15 09:00:57.471+00', 1, 1, 0, '2020-01-15 09:00:57.482198+00', '{"delivery":{"id":"dlv_ab88801af7c5cba8752988a968fc662b","round":0,"account":"acme","mailbox":"interrupted","document":"interrupted-1","event":"interrupted-1","eventKey":"50212253a309556db9fb53a8ff6ee5da","eventType":"document.processed","position":14,"webhook":"wh_016fa86ecf64d1db89475a0b10be","label":"interrupted","trigger":"document.processed","row":null,"request":null,"bodyDigest":"data","createdAt":"2020-01-15T09:00:57.395Z"},"values":[],"failure":null,"taskKey":null}', '\x7b226964223a22696e7465727275707465642d31227d');


--
-- Data for Name: seen; Type: TABLE DATA; Schema: delivery; Owner: -
--

INSERT INTO delivery.seen VALUES ('dlv_07da96c6d682d025def473d0d910f457', 0, '2020-01-15 09:00:18.228865+00');
INSERT INTO delivery.seen VALUES ('dlv_cd58b1fc770eb36d87940cae5070c743', 0, '2020-01-15 09:00:20.542601+00');
INSERT INTO delivery.seen VALUES ('dlv_fb375ffb95c0f39e2891909f581cd8eb', 0, '2020-01-15 09:00:20.542601+00');
INSERT INTO delivery.seen VALUES ('dlv_9b454c27c8b99601061fccf13013174e', 0, '2020-01-15 09:00:20.654547+00');
INSERT INTO delivery.seen VALUES ('dlv_bdef96b5a0c8202e35a758b78b62426b', 0, '2020-01-15 09:00:20.654547+00');
INSERT INTO delivery.seen VALUES ('dlv_4c179ac3866b108409bbf8ea20eed0dd', 0, '2020-01-15 09:00:21.09841+00');
INSERT INTO delivery.seen VALUES ('dlv_5e17d60bf95fab5a38c0ca7da3c38abf', 0, '2020-01-15 09:00:21.09841+00');
INSERT INTO delivery.seen VALUES ('dlv_476475fc868593acfdde1452e49888eb', 0, '2020-01-15 09:00:21.652287+00');
INSERT INTO delivery.seen VALUES ('dlv_8cb213d0d75dbe1180581cf84494b353', 0, '2020-01-15 09:00:21.984206+00');
INSERT INTO delivery.seen VALUES ('dlv_88f82fc709300c3fa35ed686b1805f6b', 0, '2020-01-15 09:00:22.297043+00');
INSERT INTO delivery.seen VALUES ('dlv_b118720ea1dc605d5c6596da820f356b', 0, '2020-01-15 09:00:23.40789+00');
INSERT INTO delivery.seen VALUES ('dlv_a1a81b4917d99c60875870fab36d2424', 0, '2020-01-15 09:00:24.433326+00');
INSERT INTO delivery.seen VALUES ('dlv_36d7a06357c9252bc26c749dc6e5d23f', 0, '2020-01-15 09:00:24.518154+00');
INSERT INTO delivery.seen VALUES ('dlv_472e542f8d737c321dd43732d72eae4e', 0, '2020-01-15 09:00:24.518154+00');
INSERT INTO delivery.seen VALUES ('dlv_009f3f981c1f3a624caa383b7d234c98', 0, '2020-01-15 09:00:24.735184+00');
INSERT INTO delivery.seen VALUES ('dlv_9776ce26ff036954ef612e8963ff73fa', 0, '2020-01-15 09:00:24.735184+00');
INSERT INTO delivery.seen VALUES ('dlv_d8d3965e34c55714af05602be587a120', 0, '2020-01-15 09:00:24.735184+00');
INSERT INTO delivery.seen VALUES ('dlv_fdc466e91dfc41563b9ceec937581a74', 0, '2020-01-15 09:00:24.735184+00');
INSERT INTO delivery.seen VALUES ('dlv_70fddbf561a01e5a91191f4149f0cbf1', 0, '2020-01-15 09:00:24.972179+00');
INSERT INTO delivery.seen VALUES ('dlv_ff0fcd77b25ac7eb005024764919a729', 0, '2020-01-15 09:00:24.972179+00');
INSERT INTO delivery.seen VALUES ('dlv_54f5a502907e0ec1f35846f4f4a76239', 0, '2020-01-15 09:00:25.061361+00');
INSERT INTO delivery.seen VALUES ('dlv_7ae641a6a10b3fc4a6e7dcbbf80d86e6', 0, '2020-01-15 09:00:25.061361+00');
INSERT INTO delivery.seen VALUES ('dlv_bb85ba06a5d53494eb290f0cb8e70b59', 0, '2020-01-15 09:00:25.784088+00');
INSERT INTO delivery.seen VALUES ('dlv_8c15d346e73f5d76f185dcd001763da2', 0, '2020-01-15 09:00:25.965901+00');
INSERT INTO delivery.seen VALUES ('dlv_1f176955695da705fe2a05573312416a', 0, '2020-01-15 09:00:27.248614+00');
INSERT INTO delivery.seen VALUES ('dlv_a610538a73eab6647f32bcc97d7d9edb', 0, '2020-01-15 09:00:27.248614+00');
INSERT INTO delivery.seen VALUES ('dlv_ba3a69e7df40cad36c91b86a9fce4cfe', 0, '2020-01-15 09:00:27.248614+00');
INSERT INTO delivery.seen VALUES ('dlv_d208253d5b1c54990817847f2bddaad3', 0, '2020-01-15 09:00:27.248614+00');
INSERT INTO delivery.seen VALUES ('dlv_e5973a037446c027b58ba1d770642c55', 0, '2020-01-15 09:00:28.759354+00');
INSERT INTO delivery.seen VALUES ('dlv_497cc0521ba11169b369f1d1e86cee1c', 0, '2020-01-15 09:00:28.950037+00');
INSERT INTO delivery.seen VALUES ('dlv_9eec99cbbf81b5023445e463f032b4db', 0, '2020-01-15 09:00:57.218941+00');
INSERT INTO delivery.seen VALUES ('dlv_ab88801af7c5cba8752988a968fc662b', 0, '2020-01-15 09:00:57.482198+00');


--
-- Data for Name: erased; Type: TABLE DATA; Schema: flows; Owner: -
--



--
-- Data for Name: events; Type: TABLE DATA; Schema: flows; Owner: -
--

INSERT INTO flows.events VALUES (1, 1, '2020-01-15 09:00:27.936+00', 'the key "admin" (key_016fa86e9c55daf05848823a3bc9)', '{"type":"created","state":{"id":"flw_016fa86ebf8d6d1f695b37dc63a4","account":"acme","name":"orders","draft":"[{\"type\":\"expand\",\"column\":\"items\"},{\"type\":\"table\",\"table\":\"lines\",\"mode\":\"upsert\",\"key\":[\"id\",\"items.sku\"]}]","version":null,"sealed":"fd2db48c.FA4vYENe8stnVglEG8bxSN1z-eXryTEgoBEGTLf5YGFFS-dUEQYPxq1JcNgIJSPZrplDqhF4FyUViOl8SJPSQJce_wzkMDzWdkeUoDnfk01n9EyOlPCFJNKKi5VAy-jdU4HG5AQSrasBornPC-SGCStw5CtfgcXlMlWS7_hJPWuYAzXQtj2qWQMY8YfJJPx3Fr3VzaNOdQ","tokenHash":"cca2f7c7da87b060f08fe91b356f70120beb9e40cb44f28c76da72f30dd272eb","verify":{"scheme":"github","secret":"***"},"queueLimit":100000,"paused":false,"full":false,"createdAt":"2020-01-15T09:00:27.931Z"}}');
INSERT INTO flows.events VALUES (1, 2, '2020-01-15 09:00:28.101+00', 'the key "admin" (key_016fa86e9c55daf05848823a3bc9)', '{"type":"changed","fields":{"version":1}}');
INSERT INTO flows.events VALUES (1, 3, '2020-01-15 09:00:28.238+00', 'the key "admin" (key_016fa86e9c55daf05848823a3bc9)', '{"type":"changed","fields":{"draft":"[{\"type\":\"expand\",\"column\":\"items\"},{\"type\":\"table\",\"table\":\"lines\",\"mode\":\"upsert\",\"key\":[\"id\",\"items.sku\"]},{\"type\":\"table\",\"table\":\"journal\",\"mode\":\"append\"},{\"type\":\"emit\",\"mailbox\":\"emitted\",\"eventType\":\"order.placed\"}]"}}');
INSERT INTO flows.events VALUES (1, 4, '2020-01-15 09:00:28.353+00', 'the key "admin" (key_016fa86e9c55daf05848823a3bc9)', '{"type":"changed","fields":{"version":2}}');
INSERT INTO flows.events VALUES (5, 1, '2020-01-15 09:00:29.196+00', 'the key "admin" (key_016fa86e9c55daf05848823a3bc9)', '{"type":"created","state":{"id":"flw_016fa86ec48049b92a5ed6c1b3f0","account":"acme","name":"captured","draft":"[{\"type\":\"table\",\"table\":\"captured\",\"mode\":\"append\"}]","version":null,"sealed":"fd2db48c.RbIgjWmKiz0dt55eqoGRfFJgVfOh6RZTOL7kXulN7A2zHQuFfQhn0eq8cQpxekr9aZed3Fcbcy2YaxoNoBuP1IcFaqVWRk35pSmJQ9g1_mQhrZxTjVpvTy9amRWAvLP4BqmvdbBzhFvsVVx6hgaTMlLVcBSMXAKZcZPn0eBwbw-2WUXcxWv_PYFFJGl0xHZ9-FVuimJ0gQ","tokenHash":"806b628df0d10efebe9d696b7b525dc9effa9aa18b7c9b45c8eae464f35685c7","verify":{"scheme":"github","secret":"***"},"queueLimit":100000,"paused":false,"full":false,"createdAt":"2020-01-15T09:00:29.195Z"}}');
INSERT INTO flows.events VALUES (6, 1, '2020-01-15 09:00:29.31+00', 'the key "admin" (key_016fa86e9c55daf05848823a3bc9)', '{"type":"created","state":{"id":"flw_016fa86ec4f93a339c1db64b313d","account":"acme","name":"paused","draft":"[{\"type\":\"table\",\"table\":\"paused\",\"mode\":\"append\"}]","version":null,"sealed":"fd2db48c.IAIekPl9F8JiJakPtBjFZ_6avWULc6Q1UO-QY5xsVrhLEUhcnk4KICMRTnbApMlHwe0-57oaiiWE95HZZvK5-hi6h8Ef_GPra01az4d6C1VLfk5WXPq8f_QBaaWBcTK6ndjNE1UJscN1jz_ojR2QBa0a0C2RmvdiTqQJaT5lS-fV_qqcxb7N5Sr693v4f9kLu8pHZmF3vg","tokenHash":"4766fb3ebb5abc1e32f64fc948629713cdf38915057d7a643c89100c6223d051","verify":{"scheme":"github","secret":"***"},"queueLimit":100000,"paused":false,"full":false,"createdAt":"2020-01-15T09:00:29.305Z"}}');
INSERT INTO flows.events VALUES (6, 2, '2020-01-15 09:00:29.434+00', 'the key "admin" (key_016fa86e9c55daf05848823a3bc9)', '{"type":"changed","fields":{"version":1}}');
INSERT INTO flows.events VALUES (6, 3, '2020-01-15 09:00:29.57+00', 'the key "admin" (key_016fa86e9c55daf05848823a3bc9)', '{"type":"changed","fields":{"paused":true}}');


--
-- Data for Name: migrations; Type: TABLE DATA; Schema: flows; Owner: -
--

INSERT INTO flows.migrations VALUES (1, 1798600000000, 'Flows1798600000000');
INSERT INTO flows.migrations VALUES (2, 1798700000000, 'Erased1798700000000');


--
-- Data for Name: outbox; Type: TABLE DATA; Schema: flows; Owner: -
--



--
-- Data for Name: positions; Type: TABLE DATA; Schema: flows; Owner: -
--

INSERT INTO flows.positions VALUES (1, 6);
INSERT INTO flows.positions VALUES (0, 2);


--
-- Data for Name: refusals; Type: TABLE DATA; Schema: flows; Owner: -
--

INSERT INTO flows.refusals VALUES ('flw_016fa86ebf8d6d1f695b37dc63a4', '2020-01-15 09:00:28.549+00', 3, '{"at":"2020-01-15T09:00:28.549Z","method":"POST","status":401,"code":"bad_signature","detail":"The request does not verify under the github scheme. Check that the flow has the sender''s secret."}');


--
-- Data for Name: rows; Type: TABLE DATA; Schema: flows; Owner: -
--

INSERT INTO flows.rows OVERRIDING SYSTEM VALUE VALUES (1, 1, NULL, 1, 1, NULL, '2020-01-15 09:00:28.548+00', '{"id":1,"customer.name":"Zoë","items.sku":"A","items.price":7.00}');
INSERT INTO flows.rows OVERRIDING SYSTEM VALUE VALUES (2, 2, 'c803f008-17f3-7a41-aa8e-116e6c7de813', 1, 1, NULL, '2020-01-15 09:00:28.566+00', '{"id":1,"customer.name":"Zoë","items.sku":"A","items.price":7.00}');
INSERT INTO flows.rows OVERRIDING SYSTEM VALUE VALUES (1, 3, NULL, 2, 2, NULL, '2020-01-15 09:00:28.678+00', '{"id":2,"customer.name":"Zoë","items.sku":"A","items.price":12.50}');
INSERT INTO flows.rows OVERRIDING SYSTEM VALUE VALUES (2, 4, 'fb3fbc3a-ada1-121a-47a8-8d49b5b0c130', 2, 2, NULL, '2020-01-15 09:00:28.688+00', '{"id":2,"customer.name":"Zoë","items.sku":"A","items.price":12.50}');


--
-- Data for Name: runs; Type: TABLE DATA; Schema: flows; Owner: -
--

INSERT INTO flows.runs OVERRIDING SYSTEM VALUE VALUES ('run_afb430ed2a77dfd6fbe37866f1ec79b1', 1, 1, 'flw_016fa86ebf8d6d1f695b37dc63a4', 'succeeded', 2, 1, NULL, '2020-01-15 09:00:28.46+00', '2020-01-15 09:00:28.528+00', 'POST', 'fd2db48c.F__brwhzggwDVOdmN119lGGtKlyb2ZLakmYBNUTkdI1jh5FtqA8VKqRkVsWI_Kn1MmCSmcpY7-QkhMrxYVJPYjdj6KDUYtK6ib2iyypzjq3nT-ryvR5D1Twl2Na84nPta5b32Uqlc9LXsq-0EyboDcLkrCJYoIEzGjTgz_aL-jiP4Ai3X8ssjQfj51tDin9kGEcovAYC78EjQxWJkj6Aj9gvwC6sIEXJE__IZoa9fZ3AhZwuCWCPL1SdJEpy3-7X_VHbF-SrHXobxFAGfO7c93QlGboDC1S70lLJapIl9X8Fx4L_pePioAVvfTCi0zi5v22tzzAjE-rNA5H2ilbSm6xM1SUqNpvYaUj5-B-S9SyoE1KzaZl4KEht2ZL-Fv6gg_aNRpaxsaVMeJX6Yid9w6IgSu_1pbvW2WF2A1V7RldISttxYRkmT09krdP1WNB1bNSvSkQMgDT6TDdfdNCTsOfu5CgBmuTct8sJGJLHxIZj7MEn4IHjURsT7iiHZGI4hbV_uGV_naZeRMC2E2uSkLcsOAob9AIdsagToHW5lg', '[]', '\x7b226964223a312c22637573746f6d6572223a7b226e616d65223a225a6fc3ab227d2c226974656d73223a5b7b22736b75223a2241222c227072696365223a372e30307d5d7d', NULL);
INSERT INTO flows.runs OVERRIDING SYSTEM VALUE VALUES ('run_8646124014cecd3bf1e7ef3707c1ee1c', 2, 2, 'flw_016fa86ebf8d6d1f695b37dc63a4', 'succeeded', 2, 1, NULL, '2020-01-15 09:00:28.481+00', '2020-01-15 09:00:28.662+00', 'POST', 'fd2db48c.4_EYR3MgSwWutXleb8-VToYOrVSjRz9Izg1IX_tMBaim9YGnbqdxnwfCpHDKBnD6TXyoyi9hQoqVimoDABkR0IL4LrXdSLdWqEcjbV_URcNwN-D-qyxB6IHUIgx_jNzJt0eEQLG2o67Nd1WWoBVHv0iHfA53LWpr2Wu9UHhscRbx7Pd1WLv08hcIYt7as4LgzVg0PJkI0HSZgrCKKtl7nwCJe66or_oqSI8CXiAeBoHaHO5jFupoTWKZ--_wo4grFkwyCq1_McQdOaApin499DvTucZD3OtjF0svay7nI4vXQPct6RKUMM4QGZA_pth-NZk3TzTN8N14saZ30rcwTWN3RvJX0SjWOe0CIsh1Owd3Rd6R4dBbiyvDTkpyek5mo8MvlYEwos5mmgp_qd3DhKylf1NxmUJrTdXNgOHK5WKzTcGoNZpLDsEDzeAWyVHm9gTFeAQyA8vVWQSo-sekpQtSRiYCTkaM2-aXnNpmyP7Q3gkw1zSQAVDmj6wpMTGsLwysw121OqkLJ2G4sif8r_eZKff65-4B4Jn-OW1ICg', '[]', '\x7b226964223a322c22637573746f6d6572223a7b226e616d65223a225a6fc3ab227d2c226974656d73223a5b7b22736b75223a2241222c227072696365223a31322e35307d5d7d', NULL);
INSERT INTO flows.runs OVERRIDING SYSTEM VALUE VALUES ('run_31c150518205c7f3bb837143a0054b81', 3, 3, 'flw_016fa86ebf8d6d1f695b37dc63a4', 'failed', 2, 0, '{"step":1,"type":"table","detail":"Step 2 (table) failed. Row 1 has no value in the key column \"id\"."}', '2020-01-15 09:00:28.517+00', '2020-01-15 09:00:28.662+00', 'POST', 'fd2db48c.1YKbCxfSeAnnPwal9cmck1EfdeXydKiaNVgTbkYkBadhdh6H_NEPnkGhUBSjtFD_cTKdrpr8lySatWvGur5YnpntuvTvkTr8E6lGHMRjCg170Yj3rcRjGbE8CUv9fOaB4S1gJSXygYJ3fif1WzvG5Eo2VQIRKLokYWL5iXT2dh6SAOAj09DAPQmElIQr5vqzE4yNCuTBMpygYjWcZHl4lquO0kkYKLYy2Lhu1jliUUCjssafCdEOGkbKJIult_UuRV8HT9r_rXsacCiHpbSprjOB3p4kd8XYSTngBC_pA76rtf_lAb3rBATCA8xdD591S9UhYcJQRKfaaUsq35qLEUbR7_BrCYOtUjCyYkHGeWGtgukh9qYvvVeLUL9ylHpcG1hJmyZVDwMSLQD_oj3k6iUMT1tJfeWE3a7ewy4tBaziFMj_IgGYECXzhTX51w92C9soLsZyEiWq3LwVvxKUm_p8pdfEBvjeWJrXg3QpGJbSNzB7E6sKKAo6o5OpS4ls4LzbePw5ntE4L9f5tnq8Ydqff_IpoTo-Xf-eAWks3g', '[]', '\x7b226e6f7465223a22497420686173206e6f206b65792e227d', NULL);
INSERT INTO flows.runs OVERRIDING SYSTEM VALUE VALUES ('run_2f990d4711d12b1bdbd357a16533dcef', 4, 4, 'flw_016fa86ec48049b92a5ed6c1b3f0', 'captured', NULL, 0, NULL, '2020-01-15 09:00:29.672+00', NULL, 'POST', 'fd2db48c.gDglk_VWO6pCeVOp8rvN71jE0Lk_9vHhqCD8oykCjEOmur2-dWiVvc8U7SIyDnFQlySrKkHaBQzRez1rZyhE170B8zLRufyVdWGw24oKMM1fO2h79OIWcRq4k16U5j3U0KeD1g_sqFzLJfa6KY-IIfHs-23LzE1Z0hJhOQ799RJx3TTiyzeWgUxbLEfYgEtn_xjepr2eMppXrtdI-zqmYfoFWkclei_eMknnbOWMZxJOhTOXQteVj13m9Aibwj57LcknHAovXurOJOZwxqZJe-NbCuyc653Ad8oUSfNo8EualgO5X6vFDrSiHKTlMEBIfWl_sZdMKFWqY1KOYf6_ZzfVL6G9k51JnxQ_bkA7fo2S-XxpTr7qF3GUfwDdUyf_UkIrsaZlrXWQgoRjtUFhevCh62B0WZDotrVb5266TTetS-2xtjQrkRGFAVfVIkw8CT9DU9SfOOUzGmH4l1ZKzTJTrZtU0ugpLINhCyK9ZC8YJNImOg-6njy6AAnczdnW0oIJh88O9x1quGthrtd1Feno9NUmUAYcbVnMbrE9yLfL', '[]', '\x7b226e223a312e307d', NULL);
INSERT INTO flows.runs OVERRIDING SYSTEM VALUE VALUES ('run_f2d5b2d539af6a46fdef40ee820657ac', 5, 5, 'flw_016fa86ec48049b92a5ed6c1b3f0', 'captured', NULL, 0, NULL, '2020-01-15 09:00:29.721+00', NULL, 'POST', 'fd2db48c.8CXnvhf_KU8Z2_AHL1o28wWW8tgUdg43JGMDIPdZp7KLklBx3UkV0Em0-PqiV9H6JeBnVIH37axHq_byl7hl4q03ZW9pdCtbI9SFj4EZCQU59bgj1Ub4E_SgVUQLk3Aiki_iumUkaD_-PA0RS4I3ddkL8miXXFHNivoVFsP29t9wUsXoWUAE2flPECb9Y0zSYEqsYNMr47cA2tdxWS1u7AJp3fd1HdNwUlSM4mN8A2wyzz3lBGtJWNFwIPDfEPOd8tabtrtaHr19TthH4uedJIxT4WqeckRYwKN9vzIEFUkZaOkORmjQg-dXrUZXSLV01n3KeUhcqjmrGq0IWsIZzs1yktC6CNAi0oSxX1vaKu6kP11kJ5n66e57zK8RGHT6q0fxPAhnjAGiY0LZNuXQcgXo5aXywk4BQ_ZkFWeQG2d94khNuHq6NevJUD_t47274BPDY2UHLe6D7_LB_vv8tIFmvGDY2CLmfGh23V9PsFTqrclPRTWHtU_TZIKod46BPW2p9nDxQ5n8wrfzLDIJhK2_5ayFfwcaN4rzDXlBnBxz', '[]', '\x7b226e223a322e307d', NULL);
INSERT INTO flows.runs OVERRIDING SYSTEM VALUE VALUES ('run_d5cb20f4ea322f77da0d7505c3638816', 6, 6, 'flw_016fa86ec4f93a339c1db64b313d', 'queued', NULL, 0, NULL, '2020-01-15 09:00:29.783+00', NULL, 'POST', 'fd2db48c.R76wGPSfxJyzatQ_YRrHSZu0Yw0FPT2Ie_Dm2MWDVcnWTIMS39p_Daxg7QSdNcUS-j44YeiqBCSTqAQHASkn-D_H8UISogdVfreiy3dzN9X-P1Uz5gTMod3z0w1jCy2c1So5ABDM9nGvro0G5Cs6cZwPD3-xT9_gQ2r0gqResmZvdqBVJe1nCDuARUZyT1IHzIYhGpWes7oAidF1Ji82P4i3BpaP-mBXpFI1g-oWcGvXL9z-vPRIv_TDtfxIoOoI49aEiPzbW0-OOHylyHQQQCdkszz3srCbpTbiX2fNNY3JC6ybzJqiPOSw5QlHyHHABSSGeeZhcR9gAhIxIDdw0tjzlBfeVzMpeiylGt5wt3hjt9Q_I2pTpDLXYrEKSqnh9lA5FH3J6MuCD2skyLdkJKkXq2rRRJ5PK-H3YvLgTO86U7ERcmMrGzpqcBFP2nrm39Qht9oavphwkryrThb1f1xxQCS2gB4voBerI6_05MomcLsiBJdLwizRaQ_pbYmAyhYoIUxT7rZlVPH97925ttKmv21i_IR5xbt9WXVJPw', '[]', '\x7b226e223a312e307d', NULL);
INSERT INTO flows.runs OVERRIDING SYSTEM VALUE VALUES ('run_9cece71d7479c218ebb545521259c1fa', 7, 7, 'flw_016fa86ec4f93a339c1db64b313d', 'queued', NULL, 0, NULL, '2020-01-15 09:00:29.859+00', NULL, 'POST', 'fd2db48c.GEAs03FOpPZ3Pj-H6SZiaNJwopCF6oflAnJhDizC1wWPh_89UO0yGp1KFZ7ZcoXVValSvjluLUDg-0ZQb_5reSGcElVRGmJMMAczcHJgOk09M72sdP32kfZUJ32e6R6pzl6gTReRew38Dg2zyge7Ya7IAcr63Hy2iePnMKBVSBi4A1swWJtYmp63eyVZPz1sJtwtJFzoLR_xZpkeTT_EMR2ZyoJ0FR7mSRHb6cNeWO68So9jZJdL8Vucs6MdZq8QP_RugINZVUZ3dZeS54ZXZsn16POV90Gte7k2Lm9u9xx82drBxWHdRCHGGp2dWfXRy4e2K6fZVlQGMDYlaAz1OmiCuePMol58NMdYVVXYtqqhw6HL9QRLEiPG5QcFdt9ByWzmNF3nEYMdD94jCpLfBF5chmgk0XccyzFN7hY-UQUd9JJOiq2dyMnZGVY7PrpqlRilwXIZdfnv-2aSHYecObcUDRAVzP4846nNPp0qGNUYpuIk6sjCPVdTJsuFAE44Fh4maKIGLjQpDwi0QjsWqiLQHzrsn9SF8jxF-KaHdw', '[]', '\x7b226e223a322e307d', NULL);


--
-- Data for Name: streams; Type: TABLE DATA; Schema: flows; Owner: -
--

INSERT INTO flows.streams OVERRIDING SYSTEM VALUE VALUES (1, 'flow', 'acme', 'flw_016fa86ebf8d6d1f695b37dc63a4', 4, 4, '{"id":"flw_016fa86ebf8d6d1f695b37dc63a4","account":"acme","name":"orders","draft":"[{\"type\":\"expand\",\"column\":\"items\"},{\"type\":\"table\",\"table\":\"lines\",\"mode\":\"upsert\",\"key\":[\"id\",\"items.sku\"]},{\"type\":\"table\",\"table\":\"journal\",\"mode\":\"append\"},{\"type\":\"emit\",\"mailbox\":\"emitted\",\"eventType\":\"order.placed\"}]","version":2,"sealed":"fd2db48c.FA4vYENe8stnVglEG8bxSN1z-eXryTEgoBEGTLf5YGFFS-dUEQYPxq1JcNgIJSPZrplDqhF4FyUViOl8SJPSQJce_wzkMDzWdkeUoDnfk01n9EyOlPCFJNKKi5VAy-jdU4HG5AQSrasBornPC-SGCStw5CtfgcXlMlWS7_hJPWuYAzXQtj2qWQMY8YfJJPx3Fr3VzaNOdQ","tokenHash":"cca2f7c7da87b060f08fe91b356f70120beb9e40cb44f28c76da72f30dd272eb","verify":{"scheme":"github","secret":"***"},"queueLimit":100000,"paused":false,"full":false,"createdAt":"2020-01-15T09:00:27.931Z"}');
INSERT INTO flows.streams OVERRIDING SYSTEM VALUE VALUES (5, 'flow', 'acme', 'flw_016fa86ec48049b92a5ed6c1b3f0', 1, 1, '{"id":"flw_016fa86ec48049b92a5ed6c1b3f0","account":"acme","name":"captured","draft":"[{\"type\":\"table\",\"table\":\"captured\",\"mode\":\"append\"}]","version":null,"sealed":"fd2db48c.RbIgjWmKiz0dt55eqoGRfFJgVfOh6RZTOL7kXulN7A2zHQuFfQhn0eq8cQpxekr9aZed3Fcbcy2YaxoNoBuP1IcFaqVWRk35pSmJQ9g1_mQhrZxTjVpvTy9amRWAvLP4BqmvdbBzhFvsVVx6hgaTMlLVcBSMXAKZcZPn0eBwbw-2WUXcxWv_PYFFJGl0xHZ9-FVuimJ0gQ","tokenHash":"806b628df0d10efebe9d696b7b525dc9effa9aa18b7c9b45c8eae464f35685c7","verify":{"scheme":"github","secret":"***"},"queueLimit":100000,"paused":false,"full":false,"createdAt":"2020-01-15T09:00:29.195Z"}');
INSERT INTO flows.streams OVERRIDING SYSTEM VALUE VALUES (6, 'flow', 'acme', 'flw_016fa86ec4f93a339c1db64b313d', 3, 3, '{"id":"flw_016fa86ec4f93a339c1db64b313d","account":"acme","name":"paused","draft":"[{\"type\":\"table\",\"table\":\"paused\",\"mode\":\"append\"}]","version":1,"sealed":"fd2db48c.IAIekPl9F8JiJakPtBjFZ_6avWULc6Q1UO-QY5xsVrhLEUhcnk4KICMRTnbApMlHwe0-57oaiiWE95HZZvK5-hi6h8Ef_GPra01az4d6C1VLfk5WXPq8f_QBaaWBcTK6ndjNE1UJscN1jz_ojR2QBa0a0C2RmvdiTqQJaT5lS-fV_qqcxb7N5Sr693v4f9kLu8pHZmF3vg","tokenHash":"4766fb3ebb5abc1e32f64fc948629713cdf38915057d7a643c89100c6223d051","verify":{"scheme":"github","secret":"***"},"queueLimit":100000,"paused":true,"full":false,"createdAt":"2020-01-15T09:00:29.305Z"}');


--
-- Data for Name: tables; Type: TABLE DATA; Schema: flows; Owner: -
--

INSERT INTO flows.tables OVERRIDING SYSTEM VALUE VALUES (1, 'acme', 'journal', '["id","customer.name","items.sku","items.price"]', NULL, 0, 0, '2020-01-15 09:00:28.528+00');
INSERT INTO flows.tables OVERRIDING SYSTEM VALUE VALUES (2, 'acme', 'lines', '["id","customer.name","items.sku","items.price"]', '["id","items.sku"]', 0, 0, '2020-01-15 09:00:28.528+00');


--
-- Data for Name: versions; Type: TABLE DATA; Schema: flows; Owner: -
--

INSERT INTO flows.versions VALUES ('flw_016fa86ebf8d6d1f695b37dc63a4', 1, '[{"type":"expand","column":"items"},{"type":"table","table":"lines","mode":"upsert","key":["id","items.sku"]}]', '2020-01-15 09:00:28.101+00', 'the key "admin" (key_016fa86e9c55daf05848823a3bc9)');
INSERT INTO flows.versions VALUES ('flw_016fa86ebf8d6d1f695b37dc63a4', 2, '[{"type":"expand","column":"items"},{"type":"table","table":"lines","mode":"upsert","key":["id","items.sku"]},{"type":"table","table":"journal","mode":"append"},{"type":"emit","mailbox":"emitted","eventType":"order.placed"}]', '2020-01-15 09:00:28.353+00', 'the key "admin" (key_016fa86e9c55daf05848823a3bc9)');
INSERT INTO flows.versions VALUES ('flw_016fa86ec4f93a339c1db64b313d', 1, '[{"type":"table","table":"paused","mode":"append"}]', '2020-01-15 09:00:29.434+00', 'the key "admin" (key_016fa86e9c55daf05848823a3bc9)');


--
-- Data for Name: erased; Type: TABLE DATA; Schema: notifier; Owner: -
--



--
-- Data for Name: migrations; Type: TABLE DATA; Schema: notifier; Owner: -
--

INSERT INTO notifier.migrations VALUES (1, 1798600000000, 'Notices1798600000000');
INSERT INTO notifier.migrations VALUES (2, 1798700000000, 'Erased1798700000000');


--
-- Data for Name: notices; Type: TABLE DATA; Schema: notifier; Owner: -
--

INSERT INTO notifier.notices OVERRIDING SYSTEM VALUE VALUES ('962c9fa3-a8c1-d51d-5a12-86180dbe1e48', 'told@example.com', 1, 'acme', 'refused', 'export_failed', '{"id":"962c9fa3a8c1d51d5a1286180dbe1e48","account":"acme","mailbox":"refused","kind":"export_failed","at":"2020-01-15T09:00:21.673Z","document":"refused-1","webhook":{"id":"wh_016fa86ea5ab191763e9c2777d8f","label":"refused"},"cause":"http_status"}', '2020-01-15 09:00:21.910488+00', 0, NULL, '2020-01-15 09:00:22.918787+00');
INSERT INTO notifier.notices OVERRIDING SYSTEM VALUE VALUES ('99e9757f-706c-9c62-41d9-1c8437e6af13', 'waiting@example.com', 2, 'acme', 'waiting', 'template_needed', '{"id":"99e9757f706c9c6241d91c8437e6af13","account":"acme","mailbox":"waiting","kind":"template_needed","at":"2020-01-15T09:00:30.222Z","document":"waiting-1"}', '2020-01-15 09:00:30.271204+00', 2, '2020-01-15 09:00:34.827423+00', NULL);
INSERT INTO notifier.notices OVERRIDING SYSTEM VALUE VALUES ('5df4a422-ad83-d16f-4b02-99e0a546e05c', 'waiting@example.com', 3, 'acme', 'waiting', 'template_needed', '{"id":"5df4a422ad83d16f4b0299e0a546e05c","account":"acme","mailbox":"waiting","kind":"template_needed","at":"2020-01-15T09:00:30.309Z","document":"waiting-2"}', '2020-01-15 09:00:30.526913+00', 2, '2020-01-15 09:00:34.827423+00', NULL);


--
-- Data for Name: erased; Type: TABLE DATA; Schema: registry; Owner: -
--

INSERT INTO registry.erased VALUES ('account former 2020-01-15T09:00:19.407Z');
INSERT INTO registry.erased VALUES ('6b1a52963ca1fc375d0e0ca191dde776 2020-01-15T09:00:20.863Z');


--
-- Data for Name: events; Type: TABLE DATA; Schema: registry; Owner: -
--

INSERT INTO registry.events VALUES (1, 1, '2020-01-15 09:00:17.42+00', 'the operator', '{"type":"created","state":{"id":"demo","name":"Demo","createdAt":"2020-01-15T09:00:17.417Z"}}');
INSERT INTO registry.events VALUES (2, 1, '2020-01-15 09:00:17.628+00', 'the operator', '{"type":"created","state":{"id":"invoices","account":"demo","name":"Invoices","tableFields":["Items"],"notify":null,"notifySince":null,"createdAt":"2020-01-15T09:00:17.627Z"}}');
INSERT INTO registry.events VALUES (3, 1, '2020-01-15 09:00:17.743+00', 'the operator', '{"type":"created","state":{"id":"key_016fa86e97cc771e1718c60a2e9d","account":"demo","name":"Demo","role":"admin","createdAt":"2020-01-15T09:00:17.740Z","hash":"790e7752c901e554ee805edc9c53c83149dc678a79f7c254f20fc1146328c258"}}');
INSERT INTO registry.events VALUES (4, 1, '2020-01-15 09:00:17.939+00', 'the operator', '{"type":"created","state":{"id":"wh_016fa86e98916806c4014ab5d519","account":"demo","mailbox":"invoices","url":"http://sample.hookyard.invalid/invoices/{number}","headers":{},"token":null,"placeholders":["number"],"name":"Sample receiver","category":null,"trigger":"document.processed","tableField":null,"eventTypes":null,"filter":null,"transform":null,"retry":null,"timeoutSeconds":30,"ordered":false,"maxConcurrency":32,"ratePerSecond":null,"held":false,"disabled":false,"activeIn":["invoices"],"pausedIn":[],"sealed":"fd2db48c.NOsIJPcEfZXQmPY50DwmIhxY7BifgZ8KX_FFqdviVh1W531kE4WTUpvBSR-cHacimDLgifI4G2icRE-kR4lSN57TtHUztW7690m_-c10DlYCgJUnUTIJ9AAPqG-mBIMw1-YaBg3haqPCEueLlWrjPjLRXVEuRTmBZnZR3eCatHe47bVuX3jUWeTELPP5l-bjDfWXYUOgzSp_x1Sx6oCi5BFhmntYVLL9zdIWWRJLatk","edition":0,"createdAt":"2020-01-15T09:00:17.971Z"}}');
INSERT INTO registry.events VALUES (5, 1, '2020-01-15 09:00:18.659+00', 'the operator', '{"type":"created","state":{"id":"acme","name":"acme Ltd","createdAt":"2020-01-15T09:00:18.658Z"}}');
INSERT INTO registry.events VALUES (7, 1, '2020-01-15 09:00:18.907+00', 'the operator', '{"type":"created","state":{"id":"key_016fa86e9c55daf05848823a3bc9","account":"acme","name":"admin","role":"admin","createdAt":"2020-01-15T09:00:18.901Z","hash":"f23c48e63bf83f02f827f3fa96f41ab64418cdb9f4bcc25f651e6f2b2d147fb0"}}');
INSERT INTO registry.events VALUES (8, 1, '2020-01-15 09:00:19.004+00', 'the operator', '{"type":"created","state":{"id":"key_016fa86e9cbaf0fc29f737e774c7","account":"acme","name":"publish","role":"publish","createdAt":"2020-01-15T09:00:19.002Z","hash":"bc6270cc59935d405a69c41cace4319775aa1cfbb89449d14bfc8dea0b6fabc0"}}');
INSERT INTO registry.events VALUES (9, 1, '2020-01-15 09:00:19.077+00', 'the operator', '{"type":"created","state":{"id":"key_016fa86e9d04956c73d6b0ce7781","account":"acme","name":"read","role":"read","createdAt":"2020-01-15T09:00:19.076Z","hash":"eb2dca3ee11c31d440218b3781fecf8b589b840ae0638ab43b2da531bc8570b6"}}');
INSERT INTO registry.events VALUES (10, 1, '2020-01-15 09:00:19.13+00', 'the operator', '{"type":"created","state":{"id":"key_016fa86e9d370d67f4c3ed601ff7","account":"acme","name":"webhooks","role":"webhooks","createdAt":"2020-01-15T09:00:19.127Z","hash":"8c7ee018d5d68d94bd13cbcc75049f83dfed1d8bf6f9b54718a361096b4e42ba"}}');
INSERT INTO registry.events VALUES (11, 1, '2020-01-15 09:00:19.205+00', 'the operator', '{"type":"created","state":{"id":"key_016fa86e9d8486786e84a30aabb0","account":null,"name":"support","role":"support","createdAt":"2020-01-15T09:00:19.204Z","hash":"c1f906fd5552faf75c7f280c8ac58cb3ab8d8a4c20a63c097fb2ce55ac4bd83e"}}');
INSERT INTO registry.events VALUES (15, 1, '2020-01-15 09:00:19.491+00', 'the operator', '{"type":"created","state":{"id":"key_016fa86e9e922c84290750111813","account":"acme","name":"revoked","role":"admin","createdAt":"2020-01-15T09:00:19.474Z","hash":"bd5df15d22a6d545ec98d0367d263e31e2fd8fd73042a5cbfe4bf463876b7e58"}}');
INSERT INTO registry.events VALUES (15, 2, '2020-01-15 09:00:19.559+00', 'the key "admin" (key_016fa86e9c55daf05848823a3bc9)', '{"type":"deleted"}');
INSERT INTO registry.events VALUES (17, 1, '2020-01-15 09:00:19.614+00', 'the key "admin" (key_016fa86e9c55daf05848823a3bc9)', '{"type":"created","state":{"id":"invoices","account":"acme","name":"Invoices","tableFields":["Items"],"notify":null,"notifySince":null,"createdAt":"2020-01-15T09:00:19.611Z"}}');
INSERT INTO registry.events VALUES (18, 1, '2020-01-15 09:00:19.652+00', 'the key "admin" (key_016fa86e9c55daf05848823a3bc9)', '{"type":"created","state":{"id":"wh_016fa86e9f44b8c9d3fda75249de","account":"acme","mailbox":"invoices","url":"http://user:***@receiver.test/erp/***/{number}?code=***","headers":{"X-Api-Key":"***"},"token":null,"placeholders":["number"],"name":"erp","category":null,"trigger":"document.processed","tableField":null,"eventTypes":null,"filter":null,"transform":null,"retry":null,"timeoutSeconds":30,"ordered":false,"maxConcurrency":32,"ratePerSecond":null,"held":false,"disabled":false,"activeIn":["invoices"],"pausedIn":[],"sealed":"fd2db48c.heL5-tcBiObhyl-aLRDQzZu_0DP2JJrhLyoPbWRRdT8tg1SBLNio94XEXwzOdWHE9CcaASmbSNgR4GfghFj421JXtw-oTD4rjpCprnV_1zUT6AWeZt6Zb_540LouFzTgbyaw1120_HWRCG5P10wTICrvT0bKn2Jksihe-vzru9Zi1T--_t0OJSq8fSK2C3L3XhSH42fgfh48r9wO0pPqoZW6QKMqpgTu1N7FufhCeztLNqlAtiOQPf2kGakOno8LMHZyoe9WpO2bWxt2w9BJFmV6n94w9MRnwBtigFP4SvkP4KISV4xUW79yhDPdj935HqGdZCGqJpfVIaGRZA","edition":0,"createdAt":"2020-01-15T09:00:19.661Z"}}');
INSERT INTO registry.events VALUES (18, 2, '2020-01-15 09:00:19.714+00', 'the key "admin" (key_016fa86e9c55daf05848823a3bc9)', '{"type":"changed","fields":{"name":"ERP","category":"accounting"}}');
INSERT INTO registry.events VALUES (18, 3, '2020-01-15 09:00:19.772+00', 'the key "admin" (key_016fa86e9c55daf05848823a3bc9)', '{"type":"secret_rotated","sealed":"fd2db48c.lIe9lrg2W00lT_6n6C40IZc3jfDyNcNZ2ReG8BdGO0vtCqBp8VTsNUiqiJJcDb5WGIfk3dVdbNzeKqniJi1AKiD7MwJSb1SBEkTEhb14vV0fLUiXuAGNMOn3zPKoQVAqh9-OHn1M6554HHCh1NzZ5QxBe2K6pBXhHQAOQeeekrgAGkk26z3hlYJRUT3jaILRqePTbCu-GjL69V0Fj_wKrOrnTvAVGklJPSyR3GiKQVEMnuYx703oBgJfPSLp_oWgVeKl85iUfipPY6P2Gf76rhK_IHemSItRgEYXbEFD97FDsTDwRxxaUJ74Dkfe07B2tA0UG374yuHRK3hxFOrKI8s-oB8LcYttSV0aNdSkuiP8uRQKT35q55ID1dqqyNaxTIeVZ9wkS1Om9uJ87kJKSRgDznSgrQKN0GKvhLKnfOJx5g1sbss"}');
INSERT INTO registry.events VALUES (21, 1, '2020-01-15 09:00:19.833+00', 'the key "admin" (key_016fa86e9c55daf05848823a3bc9)', '{"type":"created","state":{"id":"wh_016fa86e9ff86b15081b27aa0046","account":"acme","mailbox":"invoices","url":"http://receiver.test/rows","headers":{},"token":null,"placeholders":[],"name":"rows","category":null,"trigger":"table.processed.flattened","tableField":"Items","eventTypes":null,"filter":"{\"field\":\"sku\",\"op\":\"eq\",\"value\":\"B\"}","transform":"{\"line\": number & \"/\" & sku, \"sum\": total}","retry":null,"timeoutSeconds":30,"ordered":false,"maxConcurrency":32,"ratePerSecond":null,"held":false,"disabled":false,"activeIn":["invoices"],"pausedIn":[],"sealed":"fd2db48c.w-ob_xHZKp-CiO6cf8AkmB-kM2k7lSk0_NjcmdmfgN0OgSC5pV-93Co-Q3hvs7iqtlLjxWkPA3ADHaN5u6miPJJBulp9ssny9Yk8hEAwCsy4twDnAzbwJXuneigGhUpweAOahfsJ8_FFsT8IA5vYaMZVTaJUnnNfOPUjR-yZx49Fn1ZJCP9o3TD45IBzkkWlh8v6XCiQywEs","edition":0,"createdAt":"2020-01-15T09:00:19.844Z"}}');
INSERT INTO registry.events VALUES (22, 1, '2020-01-15 09:00:21.236+00', 'the key "admin" (key_016fa86e9c55daf05848823a3bc9)', '{"type":"created","state":{"id":"refused","account":"acme","name":null,"tableFields":[],"notify":{"emails":["told@example.com"],"on":["template_needed","export_failed","webhook_disabled"]},"notifySince":"2020-01-15T09:00:21.235Z","createdAt":"2020-01-15T09:00:21.235Z"}}');
INSERT INTO registry.events VALUES (23, 1, '2020-01-15 09:00:21.292+00', 'the key "admin" (key_016fa86e9c55daf05848823a3bc9)', '{"type":"created","state":{"id":"wh_016fa86ea5ab191763e9c2777d8f","account":"acme","mailbox":"refused","url":"http://receiver.test/refused","headers":{},"token":null,"placeholders":[],"name":"refused","category":null,"trigger":"document.processed","tableField":null,"eventTypes":null,"filter":null,"transform":null,"retry":null,"timeoutSeconds":30,"ordered":false,"maxConcurrency":32,"ratePerSecond":null,"held":false,"disabled":false,"activeIn":["refused"],"pausedIn":[],"sealed":"fd2db48c.e3JpcW_Ke5xMDmUTwHZSbsVs0dJkHPI6JJ-vtAdbPuwnzDWRy7YpYQhoZtHtKG5FgOFssIT0meN6xTHoCzYhpFJa41IOVKv0ctocAXXCfBqT7LfOoTeCfhZMg8sgXRbhSrwnUgRXM73JPPU993wUlx4C9jV5y0Vzgo47p91LRAB5HueJPFusqWfsvYRYQyE0Xcjpkvunb1P-U4tJ","edition":0,"createdAt":"2020-01-15T09:00:21.299Z"}}');
INSERT INTO registry.events VALUES (24, 1, '2020-01-15 09:00:21.349+00', 'the key "admin" (key_016fa86e9c55daf05848823a3bc9)', '{"type":"created","state":{"id":"gone","account":"acme","name":null,"tableFields":[],"notify":null,"notifySince":null,"createdAt":"2020-01-15T09:00:21.345Z"}}');
INSERT INTO registry.events VALUES (25, 1, '2020-01-15 09:00:21.391+00', 'the key "admin" (key_016fa86e9c55daf05848823a3bc9)', '{"type":"created","state":{"id":"wh_016fa86ea60d346b149126636c5e","account":"acme","mailbox":"gone","url":"http://receiver.test/gone","headers":{},"token":null,"placeholders":[],"name":"gone","category":null,"trigger":"document.processed","tableField":null,"eventTypes":null,"filter":null,"transform":null,"retry":null,"timeoutSeconds":30,"ordered":false,"maxConcurrency":32,"ratePerSecond":null,"held":false,"disabled":false,"activeIn":["gone"],"pausedIn":[],"sealed":"fd2db48c.iI0f6r2JP4-oZ2IfQRVfy5lqmwYRPxeUI9KNAlCu_CpJanl164QZlMJCw5wPwmhXlFbys1pJ7ZRadK2iOx3h5WtuYefOFDDf3Pd8LH46wB3UPPPH1EPd5TmO__CYXhV9maPlmsZY7pTdbicdgbWFOk1hy1WfTj4bvNqp0E7Gd7H3FDElVAqUaSEPQ29Of0FiiU1bVpXQZW74","edition":0,"createdAt":"2020-01-15T09:00:21.399Z"}}');
INSERT INTO registry.events VALUES (26, 1, '2020-01-15 09:00:21.454+00', 'the key "admin" (key_016fa86e9c55daf05848823a3bc9)', '{"type":"created","state":{"id":"unrendered","account":"acme","name":null,"tableFields":[],"notify":null,"notifySince":null,"createdAt":"2020-01-15T09:00:21.454Z"}}');
INSERT INTO registry.events VALUES (27, 1, '2020-01-15 09:00:21.528+00', 'the key "admin" (key_016fa86e9c55daf05848823a3bc9)', '{"type":"created","state":{"id":"wh_016fa86ea69797c0a5d32933c161","account":"acme","mailbox":"unrendered","url":"http://receiver.test/unrendered/{missing}","headers":{},"token":null,"placeholders":["missing"],"name":"unrendered","category":null,"trigger":"document.processed","tableField":null,"eventTypes":null,"filter":null,"transform":null,"retry":null,"timeoutSeconds":30,"ordered":false,"maxConcurrency":32,"ratePerSecond":null,"held":false,"disabled":false,"activeIn":["unrendered"],"pausedIn":[],"sealed":"fd2db48c.C6niVt4o8mppJMmOc-fUgbCvuYqo5KOj1qONPKTQm1wXkPg_OX0UcSHN9BIPe7GAF5_clyBbR2Oy0pF8-xDyD-edhtA93k5CsjjB2ToX9I4KixIcVAHgT1i57d1DSchjGeg2016KfzBRW9f3jF7WJSBkxqg0tNQeDKl6da2E8Obf4ohLkk25USBID7rXx12j5lQBhXz7WA3LHqxp-DvF1E8H4bhSmU9Uzg","edition":0,"createdAt":"2020-01-15T09:00:21.534Z"}}');
INSERT INTO registry.events VALUES (25, 2, '2020-01-15 09:00:22.085+00', 'the endpoint''s 410 to dlv_8cb213d0d75dbe1180581cf84494b353', '{"type":"gone"}');
INSERT INTO registry.events VALUES (29, 1, '2020-01-15 09:00:23.204+00', 'the key "admin" (key_016fa86e9c55daf05848823a3bc9)', '{"type":"created","state":{"id":"deleted","account":"acme","name":null,"tableFields":[],"notify":null,"notifySince":null,"createdAt":"2020-01-15T09:00:23.201Z"}}');
INSERT INTO registry.events VALUES (30, 1, '2020-01-15 09:00:23.276+00', 'the key "admin" (key_016fa86e9c55daf05848823a3bc9)', '{"type":"created","state":{"id":"wh_016fa86ead6ba57435942be08710","account":"acme","mailbox":"deleted","url":"http://receiver.test/deleted","headers":{},"token":null,"placeholders":[],"name":"deleted","category":null,"trigger":"document.processed","tableField":null,"eventTypes":null,"filter":null,"transform":null,"retry":null,"timeoutSeconds":30,"ordered":false,"maxConcurrency":32,"ratePerSecond":null,"held":true,"disabled":false,"activeIn":["deleted"],"pausedIn":[],"sealed":"fd2db48c.tKR9nUFiUwR-QmO-tlTJI8SWWzDDcGSqtBmlnMemRAg9ptnU1bbQkaV5pXNBAmuA5WB-KfI92akwSIagnAMQlh4aN26n9bP8oF4l0J1HJnbvpIhXJEVFqLsXQfM2oLVNiELHsaFGDh3ZlSBdc4O13kPkpYpgYIZAFQ_WN7P3AUYsGqlBp62wrJGjzP8r9cNzCoGkkjz_UGKb7Qkm","edition":0,"createdAt":"2020-01-15T09:00:23.278Z"}}');
INSERT INTO registry.events VALUES (30, 2, '2020-01-15 09:00:23.652+00', 'the key "admin" (key_016fa86e9c55daf05848823a3bc9)', '{"type":"deleted"}');
INSERT INTO registry.events VALUES (32, 1, '2020-01-15 09:00:23.909+00', 'the key "admin" (key_016fa86e9c55daf05848823a3bc9)', '{"type":"created","state":{"id":"retrying","account":"acme","name":null,"tableFields":[],"notify":null,"notifySince":null,"createdAt":"2020-01-15T09:00:23.908Z"}}');
INSERT INTO registry.events VALUES (33, 1, '2020-01-15 09:00:23.955+00', 'the key "admin" (key_016fa86e9c55daf05848823a3bc9)', '{"type":"created","state":{"id":"wh_016fa86eb013896ca5e75f898e2e","account":"acme","mailbox":"retrying","url":"http://receiver.test/retrying","headers":{},"token":null,"placeholders":[],"name":"retrying","category":null,"trigger":"document.processed","tableField":null,"eventTypes":null,"filter":null,"transform":null,"retry":{"delays":[3600]},"timeoutSeconds":30,"ordered":false,"maxConcurrency":32,"ratePerSecond":null,"held":false,"disabled":false,"activeIn":["retrying"],"pausedIn":[],"sealed":"fd2db48c.nw7k6Q4FbZXv4AfLIPrfaw15AiE7NGvLUiuwx2OrwEoy0GA9CVy7b1eBHMUzf0NieQiRN2y_83ZmgLiUKPWJXpp2y9cnV57ReG3CNPMcfbamkma8UFUpFluJCDSNaYFGgBEVudL4aqwCKLs4cFQjOIyI0z-v75y8QvzcErHggGAqJVxLz7SBYoNBw6FJUk-bTnFEZpKqJEMCy5sZDA","edition":0,"createdAt":"2020-01-15T09:00:23.957Z"}}');
INSERT INTO registry.events VALUES (34, 1, '2020-01-15 09:00:24.003+00', 'the key "admin" (key_016fa86e9c55daf05848823a3bc9)', '{"type":"created","state":{"id":"down","account":"acme","name":null,"tableFields":[],"notify":{"emails":["down@example.com"],"on":["template_needed","export_failed","webhook_disabled"]},"notifySince":"2020-01-15T09:00:24.002Z","createdAt":"2020-01-15T09:00:24.002Z"}}');
INSERT INTO registry.events VALUES (35, 1, '2020-01-15 09:00:24.06+00', 'the key "admin" (key_016fa86e9c55daf05848823a3bc9)', '{"type":"created","state":{"id":"wh_016fa86eb07bceb7e9487349dfe0","account":"acme","mailbox":"down","url":"http://receiver.test/down","headers":{},"token":null,"placeholders":[],"name":"down","category":null,"trigger":"document.processed","tableField":null,"eventTypes":null,"filter":null,"transform":null,"retry":{"delays":[3600]},"timeoutSeconds":30,"ordered":false,"maxConcurrency":32,"ratePerSecond":null,"held":false,"disabled":false,"activeIn":["down"],"pausedIn":[],"sealed":"fd2db48c.eAG8dRfCnzqMpqlEkqe3lDwsOhD5FLiYbSw61We_YgYbbErBLZ5OoikcarJlUDF0yJzK-8kzJutAc7qXLLjiDvlWJY0UK9j7dAuELJ9LiHCoxCp8epcM3S7zEtrfQbCEGS_6G1QRMZbZEzymI_JQpj6YrZEG6qaiuDJVxWD9hMPePIZOO4OW-xm1cRohLXqtZL3FXd5-fIi5","edition":0,"createdAt":"2020-01-15T09:00:24.064Z"}}');
INSERT INTO registry.events VALUES (36, 1, '2020-01-15 09:00:24.099+00', 'the key "admin" (key_016fa86e9c55daf05848823a3bc9)', '{"type":"created","state":{"id":"blocked","account":"acme","name":null,"tableFields":[],"notify":null,"notifySince":null,"createdAt":"2020-01-15T09:00:24.097Z"}}');
INSERT INTO registry.events VALUES (37, 1, '2020-01-15 09:00:24.143+00', 'the key "admin" (key_016fa86e9c55daf05848823a3bc9)', '{"type":"created","state":{"id":"wh_016fa86eb0ce038b7b4968b0ee90","account":"acme","mailbox":"blocked","url":"http://receiver.test/blocked","headers":{},"token":null,"placeholders":[],"name":"blocked","category":null,"trigger":"document.processed","tableField":null,"eventTypes":null,"filter":null,"transform":null,"retry":{"delays":[3600]},"timeoutSeconds":30,"ordered":true,"maxConcurrency":32,"ratePerSecond":null,"held":false,"disabled":false,"activeIn":["blocked"],"pausedIn":[],"sealed":"fd2db48c.SWS8RK4hj8sIfUlL8U3iQW4dmKrUInb8F31Dp9rngvwL08GGYIm8_sDo2FGQgvd2dmjqnbC4x8Q2ZMlxru-V28Z7s9SBGQLzJX2XUhM59nOf2eib1cvDhgn1zWNktopwWdCEEO3Wx-l2dl0kS7DZHFO-LZHYMplSD1qO1ThzHTr73svmvQlZJ-3gpQU5x5udISIyYjJ3RrssXlqo","edition":0,"createdAt":"2020-01-15T09:00:24.145Z"}}');
INSERT INTO registry.events VALUES (38, 1, '2020-01-15 09:00:24.176+00', 'the key "admin" (key_016fa86e9c55daf05848823a3bc9)', '{"type":"created","state":{"id":"recovering","account":"acme","name":null,"tableFields":[],"notify":null,"notifySince":null,"createdAt":"2020-01-15T09:00:24.175Z"}}');
INSERT INTO registry.events VALUES (39, 1, '2020-01-15 09:00:24.226+00', 'the key "admin" (key_016fa86e9c55daf05848823a3bc9)', '{"type":"created","state":{"id":"wh_016fa86eb121567a08c63a7d4517","account":"acme","mailbox":"recovering","url":"http://receiver.test/recovering","headers":{},"token":null,"placeholders":[],"name":"recovering","category":null,"trigger":"document.processed","tableField":null,"eventTypes":null,"filter":null,"transform":null,"retry":{"delays":[],"recover":true},"timeoutSeconds":30,"ordered":false,"maxConcurrency":32,"ratePerSecond":null,"held":false,"disabled":false,"activeIn":["recovering"],"pausedIn":[],"sealed":"fd2db48c.zw0fyjp0hiLDPEvW1bdDDCPHdJz2YWWHfi1CTdbHh0C-_273cguDAxYNsD1GcAVnVX84HA8Er7SU9GMb-IdMFxN1N_lWcuUm-3bm-evAgoVUZJoKks5dwloqHUM8lYNbLqn-MptNYmhCNfNyRCWATo5gMHVNnIi9OqtPbUvLy0333uB20rQA648jyqM05Imuxxgrsmexdz8DwHMlxn2C","edition":0,"createdAt":"2020-01-15T09:00:24.227Z"}}');
INSERT INTO registry.events VALUES (40, 1, '2020-01-15 09:00:24.262+00', 'the key "admin" (key_016fa86e9c55daf05848823a3bc9)', '{"type":"created","state":{"id":"held","account":"acme","name":null,"tableFields":[],"notify":null,"notifySince":null,"createdAt":"2020-01-15T09:00:24.261Z"}}');
INSERT INTO registry.events VALUES (41, 1, '2020-01-15 09:00:24.316+00', 'the key "admin" (key_016fa86e9c55daf05848823a3bc9)', '{"type":"created","state":{"id":"wh_016fa86eb17ba827dc2880a2bef4","account":"acme","mailbox":"held","url":"http://receiver.test/held","headers":{},"token":null,"placeholders":[],"name":"held","category":null,"trigger":"document.processed","tableField":null,"eventTypes":null,"filter":null,"transform":null,"retry":null,"timeoutSeconds":30,"ordered":true,"maxConcurrency":32,"ratePerSecond":null,"held":true,"disabled":false,"activeIn":["held"],"pausedIn":[],"sealed":"fd2db48c.8r4ODG31CxazSl1uYcr3fmUk2ba2RXc-nMAIMgDhZ7Y-KaHZNr-r435Qwn3BC1weebSmldr1tcGyTSl6AwEXeGntYPBFYcX7hFW32oPCphppZSxjZZVTwxzWnS31OuMVjONKh3KfjBY8O-1XvEQdE4aYZDTUOQuJVu-shi4VXSBhILDdRdyx00x2H5uxeYp0qyrG-kY8lVhh","edition":0,"createdAt":"2020-01-15T09:00:24.317Z"}}');
INSERT INTO registry.events VALUES (42, 1, '2020-01-15 09:00:25.484+00', 'the key "admin" (key_016fa86e9c55daf05848823a3bc9)', '{"type":"created","state":{"id":"task","account":"acme","name":null,"tableFields":[],"notify":null,"notifySince":null,"createdAt":"2020-01-15T09:00:25.483Z"}}');
INSERT INTO registry.events VALUES (43, 1, '2020-01-15 09:00:25.567+00', 'the key "admin" (key_016fa86e9c55daf05848823a3bc9)', '{"type":"created","state":{"id":"wh_016fa86eb6588612362bf212dced","account":"acme","mailbox":"task","url":"http://receiver.test/task","headers":{},"token":"***","placeholders":[],"name":"task","category":null,"trigger":"task","tableField":null,"eventTypes":null,"filter":null,"transform":null,"retry":{"delays":[3600]},"timeoutSeconds":30,"ordered":false,"maxConcurrency":32,"ratePerSecond":null,"held":false,"disabled":false,"activeIn":["task"],"pausedIn":[],"sealed":"fd2db48c.p-VfVYFXMJlKX2v3_FNP_oYmVX8LesRonZQY2Whs5F0Ghr8mGUHwofL_9XEd62B3-kfsOXVVexXVj0Md2-7nhC_brwyj-TB36zQCfZA76LO6WajOpwkqrGFoqfVNdXrMpjXIxMYBAXf9Snjko8n8SvnYGJdswT2ceCsaKFqzH-bYgisZ33aTaG1LhOOnd-0FSL0S2YGQ1JhDTUbbkOGigUXh4ZyxpyvQKgw","edition":0,"createdAt":"2020-01-15T09:00:25.575Z"}}');
INSERT INTO registry.events VALUES (44, 1, '2020-01-15 09:00:26.251+00', 'the key "admin" (key_016fa86e9c55daf05848823a3bc9)', '{"type":"created","state":{"id":"replay","account":"acme","name":null,"tableFields":[],"notify":null,"notifySince":null,"createdAt":"2020-01-15T09:00:26.250Z"}}');
INSERT INTO registry.events VALUES (45, 1, '2020-01-15 09:00:26.871+00', 'the key "admin" (key_016fa86e9c55daf05848823a3bc9)', '{"type":"created","state":{"id":"wh_016fa86ebb745e0506c95a99be59","account":"acme","mailbox":"replay","url":"http://receiver.test/replay","headers":{},"token":null,"placeholders":[],"name":"replay","category":null,"trigger":"document.processed","tableField":null,"eventTypes":null,"filter":null,"transform":null,"retry":null,"timeoutSeconds":30,"ordered":false,"maxConcurrency":1,"ratePerSecond":null,"held":false,"disabled":false,"activeIn":["replay"],"pausedIn":[],"sealed":"fd2db48c.cXN3fZTCSUXGguWLuPABl7NHXC_2JLtzUUdVZP07UEe9Yu0wCqN8Ub9QXahs_W413SCVvrEdMuX6L5AOx-mwJoHXyzIkOFQMdk8dRqHBalLGol8NAL-yjbreZ0bDPbx6arUHVAYWFUjNaaEGOkX7X7OqtyLg-gG9y8mI6MVcLqHKrVUSHMPN81oMQAPAK--_6gGw5Ny7rlSdSRk","edition":0,"createdAt":"2020-01-15T09:00:26.891Z"}}');
INSERT INTO registry.events VALUES (45, 2, '2020-01-15 09:00:27.298+00', 'the key "admin" (key_016fa86e9c55daf05848823a3bc9)', '{"type":"changed","fields":{"held":true}}');
INSERT INTO registry.events VALUES (47, 1, '2020-01-15 09:00:27.72+00', 'the key "admin" (key_016fa86e9c55daf05848823a3bc9)', '{"type":"created","state":{"id":"emitted","account":"acme","name":null,"tableFields":[],"notify":null,"notifySince":null,"createdAt":"2020-01-15T09:00:27.718Z"}}');
INSERT INTO registry.events VALUES (48, 1, '2020-01-15 09:00:27.827+00', 'the key "admin" (key_016fa86e9c55daf05848823a3bc9)', '{"type":"created","state":{"id":"wh_016fa86ebf2f18febb89ce69beb8","account":"acme","mailbox":"emitted","url":"http://receiver.test/emitted","headers":{},"token":null,"placeholders":[],"name":"emitted","category":null,"trigger":"event","tableField":null,"eventTypes":["order.*"],"filter":null,"transform":null,"retry":null,"timeoutSeconds":30,"ordered":true,"maxConcurrency":32,"ratePerSecond":null,"held":false,"disabled":false,"activeIn":["emitted"],"pausedIn":[],"sealed":"fd2db48c.Q9xRgKX6v9qaJNeLpp5bLwUVM7_UApyRDoWtSTxgj1dPJYpWbit_DokqX89E1IYD4Bd0yFcTgsI0_sTBimb80lDout_pxExgLPCPNiIvYdL0nUqWz8vddbktmxVMhz_3bVDamwhZOX6ocLnnp5G2cEQIC6dGFYgDaoy4rsr_cNoRZ-9mbDHO3qA98KPc3LoYApBG7I5YXaj7A9nb","edition":0,"createdAt":"2020-01-15T09:00:27.836Z"}}');
INSERT INTO registry.events VALUES (49, 1, '2020-01-15 09:00:30.017+00', 'the key "admin" (key_016fa86e9c55daf05848823a3bc9)', '{"type":"created","state":{"id":"waiting","account":"acme","name":null,"tableFields":[],"notify":{"emails":["waiting@example.com"],"on":["template_needed","export_failed","webhook_disabled"]},"notifySince":"2020-01-15T09:00:30.016Z","createdAt":"2020-01-15T09:00:30.016Z"}}');
INSERT INTO registry.events VALUES (50, 1, '2020-01-15 09:00:31.696+00', 'the key "admin" (key_016fa86e9c55daf05848823a3bc9)', '{"type":"created","state":{"id":"unlogged","account":"acme","name":null,"tableFields":[],"notify":null,"notifySince":null,"createdAt":"2020-01-15T09:00:31.686Z"}}');
INSERT INTO registry.events VALUES (51, 1, '2020-01-15 09:00:31.794+00', 'the key "admin" (key_016fa86e9c55daf05848823a3bc9)', '{"type":"created","state":{"id":"wh_016fa86eceac62f8c3d8d489242f","account":"acme","mailbox":"unlogged","url":"http://receiver.test/unlogged","headers":{},"token":null,"placeholders":[],"name":"unlogged","category":null,"trigger":"document.processed","tableField":null,"eventTypes":null,"filter":null,"transform":null,"retry":null,"timeoutSeconds":30,"ordered":false,"maxConcurrency":32,"ratePerSecond":null,"held":false,"disabled":false,"activeIn":["unlogged"],"pausedIn":[],"sealed":"fd2db48c.fRSIkQ8gvBBAjn9bS1ZOp05ypHs7Hj-MQLC0lLjy4gE_guNUf9YiYStu5lMaTNaKWouNQzDOgm-3pGVGwTPM2lirLWaZkY7P7RacGaeYUEkZPY8kOKkNICqtDm0fJCC4lTPbrnhM76d0fzT-OGpaL8mHPJBUxaYbKiI_DJLZpg-wfTMfJmP4Xd9GZcsGxwJxmniV69VyGKwXhvIolg","edition":0,"createdAt":"2020-01-15T09:00:31.799Z"}}');
INSERT INTO registry.events VALUES (52, 1, '2020-01-15 09:00:31.88+00', 'the key "admin" (key_016fa86e9c55daf05848823a3bc9)', '{"type":"created","state":{"id":"interrupted","account":"acme","name":null,"tableFields":[],"notify":null,"notifySince":null,"createdAt":"2020-01-15T09:00:31.879Z"}}');
INSERT INTO registry.events VALUES (53, 1, '2020-01-15 09:00:31.973+00', 'the key "admin" (key_016fa86e9c55daf05848823a3bc9)', '{"type":"created","state":{"id":"wh_016fa86ecf64d1db89475a0b10be","account":"acme","mailbox":"interrupted","url":"http://receiver.test/interrupted","headers":{},"token":null,"placeholders":[],"name":"interrupted","category":null,"trigger":"document.processed","tableField":null,"eventTypes":null,"filter":null,"transform":null,"retry":null,"timeoutSeconds":30,"ordered":false,"maxConcurrency":32,"ratePerSecond":null,"held":false,"disabled":false,"activeIn":["interrupted"],"pausedIn":[],"sealed":"fd2db48c.jzKMMsWgsZg5TfqeFU_jrKoXOtfgWYn2jjM-sJiNVUIpj_WgvdOkMfnifpArh-h4g3e6OYpAQSGASDkDCIHNfkZcogwJ-91MbmumM1fdRKlZ7YOhbcm-AG5YvN5S3W11LTFfjcrWgJRoxMSMTQpfURo7uoaBegf_W5pLyHntbO8O2ycf63u3oWOgpK87dgRpMuK2FI3UyGqVNEvaXDqLng","edition":0,"createdAt":"2020-01-15T09:00:31.982Z"}}');
INSERT INTO registry.events VALUES (54, 1, '2020-01-15 09:00:32.107+00', 'the key "admin" (key_016fa86e9c55daf05848823a3bc9)', '{"type":"created","state":{"id":"unqueued","account":"acme","name":null,"tableFields":[],"notify":null,"notifySince":null,"createdAt":"2020-01-15T09:00:32.106Z"}}');
INSERT INTO registry.events VALUES (55, 1, '2020-01-15 09:00:32.224+00', 'the key "admin" (key_016fa86e9c55daf05848823a3bc9)', '{"type":"created","state":{"id":"wh_016fa86ed05d22e4342d9fb48fbc","account":"acme","mailbox":"unqueued","url":"http://receiver.test/unqueued","headers":{},"token":null,"placeholders":[],"name":"unqueued","category":null,"trigger":"document.processed","tableField":null,"eventTypes":null,"filter":null,"transform":null,"retry":null,"timeoutSeconds":30,"ordered":false,"maxConcurrency":32,"ratePerSecond":null,"held":false,"disabled":false,"activeIn":["unqueued"],"pausedIn":[],"sealed":"fd2db48c.pwhNXQG2BPRZDqj3S9HtUFVPQO-CKxI4QIeKXT7jXEHo3k4EGIWYVvAaighUeiZt-2coKRwyVhPksQoQ6h2bwoQpQpw9mk7OvvcPFHvZurgdEXz8atuA_o9aDEkL5vnb5_Ns3RfxqCIt3EEc3Wa3qadSYycpMm9j7NhMhKO1-pl3tjGsPQDgLjrsu6Avc5aU_OPolJVuQ3arGsMNyw","edition":0,"createdAt":"2020-01-15T09:00:32.229Z"}}');
INSERT INTO registry.events VALUES (56, 1, '2020-01-15 09:00:32.313+00', 'the key "admin" (key_016fa86e9c55daf05848823a3bc9)', '{"type":"created","state":{"id":"tested","account":"acme","name":null,"tableFields":[],"notify":null,"notifySince":null,"createdAt":"2020-01-15T09:00:32.312Z"}}');
INSERT INTO registry.events VALUES (57, 1, '2020-01-15 09:00:32.387+00', 'the key "admin" (key_016fa86e9c55daf05848823a3bc9)', '{"type":"created","state":{"id":"wh_016fa86ed1022807d39d41b8c934","account":"acme","mailbox":"tested","url":"http://receiver.test/tested","headers":{},"token":null,"placeholders":[],"name":"tested","category":null,"trigger":"document.processed","tableField":null,"eventTypes":null,"filter":null,"transform":null,"retry":null,"timeoutSeconds":30,"ordered":false,"maxConcurrency":32,"ratePerSecond":null,"held":false,"disabled":false,"activeIn":["tested"],"pausedIn":[],"sealed":"fd2db48c.l2v4jEc5l1Tn6pmnazHSHNO51aIz_wINSSh7r1xVeGbsCnvjRkqzEXONABcmCVbwS0VxnXT229QYcyA7XeZuzgvpq_WRvFiKARifFe-xP_RLyEty3HO74kw8-xdC6W50L_7WSGVI-nTCD3DLX2sPzwP5zqxRzyiZJMW9FfuDgQ0zwFlpTij181eQwwEdhcTfVVdKAmayTyO8lpU","edition":0,"createdAt":"2020-01-15T09:00:32.403Z"}}');
INSERT INTO registry.events VALUES (58, 1, '2020-01-15 09:00:32.481+00', 'the key "admin" (key_016fa86e9c55daf05848823a3bc9)', '{"type":"created","state":{"id":"unread","account":"acme","name":null,"tableFields":[],"notify":{"emails":["unread@example.com"],"on":["template_needed","export_failed","webhook_disabled"]},"notifySince":"2020-01-15T09:00:32.480Z","createdAt":"2020-01-15T09:00:32.480Z"}}');
INSERT INTO registry.events VALUES (59, 1, '2020-01-15 09:00:32.571+00', 'the key "admin" (key_016fa86e9c55daf05848823a3bc9)', '{"type":"created","state":{"id":"wh_016fa86ed1ba9bbe48ba6720f220","account":"acme","mailbox":"unread","url":"http://receiver.test/unread","headers":{},"token":null,"placeholders":[],"name":"unread","category":null,"trigger":"event","tableField":null,"eventTypes":null,"filter":null,"transform":null,"retry":null,"timeoutSeconds":30,"ordered":false,"maxConcurrency":32,"ratePerSecond":null,"held":false,"disabled":false,"activeIn":["unread"],"pausedIn":[],"sealed":"fd2db48c.l3SRE8rbUAf0e3f7npUuP_KuyJYlfT5Vmkj5F7NnBd51Z5lB_yGubuJ986WZ3pzsPW14WMZOkt3EPPX8spVMnvTE03MDFv-cpedGagRRmf2JGrHdWHK4bvmF2tT43VyLxRRSrjWawI7pewHeJ46pmzDJjPYBLSVTas3pmf6PPhnyywvyYkltaomcpYzB6ZTXlc6eSpDLvupOQMA","edition":0,"createdAt":"2020-01-15T09:00:32.594Z"}}');


--
-- Data for Name: migrations; Type: TABLE DATA; Schema: registry; Owner: -
--

INSERT INTO registry.migrations VALUES (1, 1798600000000, 'Streams1798600000000');
INSERT INTO registry.migrations VALUES (2, 1798700000000, 'Erased1798700000000');


--
-- Data for Name: streams; Type: TABLE DATA; Schema: registry; Owner: -
--

INSERT INTO registry.streams OVERRIDING SYSTEM VALUE VALUES (1, 'account', 'demo', 'demo', 1, 1, '{"id":"demo","name":"Demo","createdAt":"2020-01-15T09:00:17.417Z"}');
INSERT INTO registry.streams OVERRIDING SYSTEM VALUE VALUES (2, 'mailbox', 'demo', 'invoices', 1, 1, '{"id":"invoices","account":"demo","name":"Invoices","tableFields":["Items"],"notify":null,"notifySince":null,"createdAt":"2020-01-15T09:00:17.627Z"}');
INSERT INTO registry.streams OVERRIDING SYSTEM VALUE VALUES (3, 'key', 'demo', 'key_016fa86e97cc771e1718c60a2e9d', 1, 1, '{"id":"key_016fa86e97cc771e1718c60a2e9d","account":"demo","name":"Demo","role":"admin","createdAt":"2020-01-15T09:00:17.740Z","hash":"790e7752c901e554ee805edc9c53c83149dc678a79f7c254f20fc1146328c258"}');
INSERT INTO registry.streams OVERRIDING SYSTEM VALUE VALUES (4, 'webhook', 'demo', 'wh_016fa86e98916806c4014ab5d519', 1, 1, '{"id":"wh_016fa86e98916806c4014ab5d519","account":"demo","mailbox":"invoices","url":"http://sample.hookyard.invalid/invoices/{number}","headers":{},"token":null,"placeholders":["number"],"name":"Sample receiver","category":null,"trigger":"document.processed","tableField":null,"eventTypes":null,"filter":null,"transform":null,"retry":null,"timeoutSeconds":30,"ordered":false,"maxConcurrency":32,"ratePerSecond":null,"held":false,"disabled":false,"activeIn":["invoices"],"pausedIn":[],"sealed":"fd2db48c.NOsIJPcEfZXQmPY50DwmIhxY7BifgZ8KX_FFqdviVh1W531kE4WTUpvBSR-cHacimDLgifI4G2icRE-kR4lSN57TtHUztW7690m_-c10DlYCgJUnUTIJ9AAPqG-mBIMw1-YaBg3haqPCEueLlWrjPjLRXVEuRTmBZnZR3eCatHe47bVuX3jUWeTELPP5l-bjDfWXYUOgzSp_x1Sx6oCi5BFhmntYVLL9zdIWWRJLatk","edition":0,"createdAt":"2020-01-15T09:00:17.971Z"}');
INSERT INTO registry.streams OVERRIDING SYSTEM VALUE VALUES (5, 'account', 'acme', 'acme', 1, 1, '{"id":"acme","name":"acme Ltd","createdAt":"2020-01-15T09:00:18.658Z"}');
INSERT INTO registry.streams OVERRIDING SYSTEM VALUE VALUES (7, 'key', 'acme', 'key_016fa86e9c55daf05848823a3bc9', 1, 1, '{"id":"key_016fa86e9c55daf05848823a3bc9","account":"acme","name":"admin","role":"admin","createdAt":"2020-01-15T09:00:18.901Z","hash":"f23c48e63bf83f02f827f3fa96f41ab64418cdb9f4bcc25f651e6f2b2d147fb0"}');
INSERT INTO registry.streams OVERRIDING SYSTEM VALUE VALUES (8, 'key', 'acme', 'key_016fa86e9cbaf0fc29f737e774c7', 1, 1, '{"id":"key_016fa86e9cbaf0fc29f737e774c7","account":"acme","name":"publish","role":"publish","createdAt":"2020-01-15T09:00:19.002Z","hash":"bc6270cc59935d405a69c41cace4319775aa1cfbb89449d14bfc8dea0b6fabc0"}');
INSERT INTO registry.streams OVERRIDING SYSTEM VALUE VALUES (9, 'key', 'acme', 'key_016fa86e9d04956c73d6b0ce7781', 1, 1, '{"id":"key_016fa86e9d04956c73d6b0ce7781","account":"acme","name":"read","role":"read","createdAt":"2020-01-15T09:00:19.076Z","hash":"eb2dca3ee11c31d440218b3781fecf8b589b840ae0638ab43b2da531bc8570b6"}');
INSERT INTO registry.streams OVERRIDING SYSTEM VALUE VALUES (10, 'key', 'acme', 'key_016fa86e9d370d67f4c3ed601ff7', 1, 1, '{"id":"key_016fa86e9d370d67f4c3ed601ff7","account":"acme","name":"webhooks","role":"webhooks","createdAt":"2020-01-15T09:00:19.127Z","hash":"8c7ee018d5d68d94bd13cbcc75049f83dfed1d8bf6f9b54718a361096b4e42ba"}');
INSERT INTO registry.streams OVERRIDING SYSTEM VALUE VALUES (11, 'key', '', 'key_016fa86e9d8486786e84a30aabb0', 1, 1, '{"id":"key_016fa86e9d8486786e84a30aabb0","account":null,"name":"support","role":"support","createdAt":"2020-01-15T09:00:19.204Z","hash":"c1f906fd5552faf75c7f280c8ac58cb3ab8d8a4c20a63c097fb2ce55ac4bd83e"}');
INSERT INTO registry.streams OVERRIDING SYSTEM VALUE VALUES (12, 'key', 'former', 'key_016fa86e9dd11ba28655af1d8f1b', 2, 2, NULL);
INSERT INTO registry.streams OVERRIDING SYSTEM VALUE VALUES (6, 'account', 'former', 'former', 2, 2, NULL);
INSERT INTO registry.streams OVERRIDING SYSTEM VALUE VALUES (15, 'key', 'acme', 'key_016fa86e9e922c84290750111813', 2, 2, NULL);
INSERT INTO registry.streams OVERRIDING SYSTEM VALUE VALUES (17, 'mailbox', 'acme', 'invoices', 1, 1, '{"id":"invoices","account":"acme","name":"Invoices","tableFields":["Items"],"notify":null,"notifySince":null,"createdAt":"2020-01-15T09:00:19.611Z"}');
INSERT INTO registry.streams OVERRIDING SYSTEM VALUE VALUES (35, 'webhook', 'acme', 'wh_016fa86eb07bceb7e9487349dfe0', 1, 1, '{"id":"wh_016fa86eb07bceb7e9487349dfe0","account":"acme","mailbox":"down","url":"http://receiver.test/down","headers":{},"token":null,"placeholders":[],"name":"down","category":null,"trigger":"document.processed","tableField":null,"eventTypes":null,"filter":null,"transform":null,"retry":{"delays":[3600]},"timeoutSeconds":30,"ordered":false,"maxConcurrency":32,"ratePerSecond":null,"held":false,"disabled":false,"activeIn":["down"],"pausedIn":[],"sealed":"fd2db48c.eAG8dRfCnzqMpqlEkqe3lDwsOhD5FLiYbSw61We_YgYbbErBLZ5OoikcarJlUDF0yJzK-8kzJutAc7qXLLjiDvlWJY0UK9j7dAuELJ9LiHCoxCp8epcM3S7zEtrfQbCEGS_6G1QRMZbZEzymI_JQpj6YrZEG6qaiuDJVxWD9hMPePIZOO4OW-xm1cRohLXqtZL3FXd5-fIi5","edition":0,"createdAt":"2020-01-15T09:00:24.064Z"}');
INSERT INTO registry.streams OVERRIDING SYSTEM VALUE VALUES (36, 'mailbox', 'acme', 'blocked', 1, 1, '{"id":"blocked","account":"acme","name":null,"tableFields":[],"notify":null,"notifySince":null,"createdAt":"2020-01-15T09:00:24.097Z"}');
INSERT INTO registry.streams OVERRIDING SYSTEM VALUE VALUES (37, 'webhook', 'acme', 'wh_016fa86eb0ce038b7b4968b0ee90', 1, 1, '{"id":"wh_016fa86eb0ce038b7b4968b0ee90","account":"acme","mailbox":"blocked","url":"http://receiver.test/blocked","headers":{},"token":null,"placeholders":[],"name":"blocked","category":null,"trigger":"document.processed","tableField":null,"eventTypes":null,"filter":null,"transform":null,"retry":{"delays":[3600]},"timeoutSeconds":30,"ordered":true,"maxConcurrency":32,"ratePerSecond":null,"held":false,"disabled":false,"activeIn":["blocked"],"pausedIn":[],"sealed":"fd2db48c.SWS8RK4hj8sIfUlL8U3iQW4dmKrUInb8F31Dp9rngvwL08GGYIm8_sDo2FGQgvd2dmjqnbC4x8Q2ZMlxru-V28Z7s9SBGQLzJX2XUhM59nOf2eib1cvDhgn1zWNktopwWdCEEO3Wx-l2dl0kS7DZHFO-LZHYMplSD1qO1ThzHTr73svmvQlZJ-3gpQU5x5udISIyYjJ3RrssXlqo","edition":0,"createdAt":"2020-01-15T09:00:24.145Z"}');
INSERT INTO registry.streams OVERRIDING SYSTEM VALUE VALUES (38, 'mailbox', 'acme', 'recovering', 1, 1, '{"id":"recovering","account":"acme","name":null,"tableFields":[],"notify":null,"notifySince":null,"createdAt":"2020-01-15T09:00:24.175Z"}');
INSERT INTO registry.streams OVERRIDING SYSTEM VALUE VALUES (39, 'webhook', 'acme', 'wh_016fa86eb121567a08c63a7d4517', 1, 1, '{"id":"wh_016fa86eb121567a08c63a7d4517","account":"acme","mailbox":"recovering","url":"http://receiver.test/recovering","headers":{},"token":null,"placeholders":[],"name":"recovering","category":null,"trigger":"document.processed","tableField":null,"eventTypes":null,"filter":null,"transform":null,"retry":{"delays":[],"recover":true},"timeoutSeconds":30,"ordered":false,"maxConcurrency":32,"ratePerSecond":null,"held":false,"disabled":false,"activeIn":["recovering"],"pausedIn":[],"sealed":"fd2db48c.zw0fyjp0hiLDPEvW1bdDDCPHdJz2YWWHfi1CTdbHh0C-_273cguDAxYNsD1GcAVnVX84HA8Er7SU9GMb-IdMFxN1N_lWcuUm-3bm-evAgoVUZJoKks5dwloqHUM8lYNbLqn-MptNYmhCNfNyRCWATo5gMHVNnIi9OqtPbUvLy0333uB20rQA648jyqM05Imuxxgrsmexdz8DwHMlxn2C","edition":0,"createdAt":"2020-01-15T09:00:24.227Z"}');
INSERT INTO registry.streams OVERRIDING SYSTEM VALUE VALUES (40, 'mailbox', 'acme', 'held', 1, 1, '{"id":"held","account":"acme","name":null,"tableFields":[],"notify":null,"notifySince":null,"createdAt":"2020-01-15T09:00:24.261Z"}');
INSERT INTO registry.streams OVERRIDING SYSTEM VALUE VALUES (18, 'webhook', 'acme', 'wh_016fa86e9f44b8c9d3fda75249de', 3, 3, '{"id":"wh_016fa86e9f44b8c9d3fda75249de","account":"acme","mailbox":"invoices","url":"http://user:***@receiver.test/erp/***/{number}?code=***","headers":{"X-Api-Key":"***"},"token":null,"placeholders":["number"],"name":"ERP","category":"accounting","trigger":"document.processed","tableField":null,"eventTypes":null,"filter":null,"transform":null,"retry":null,"timeoutSeconds":30,"ordered":false,"maxConcurrency":32,"ratePerSecond":null,"held":false,"disabled":false,"activeIn":["invoices"],"pausedIn":[],"sealed":"fd2db48c.lIe9lrg2W00lT_6n6C40IZc3jfDyNcNZ2ReG8BdGO0vtCqBp8VTsNUiqiJJcDb5WGIfk3dVdbNzeKqniJi1AKiD7MwJSb1SBEkTEhb14vV0fLUiXuAGNMOn3zPKoQVAqh9-OHn1M6554HHCh1NzZ5QxBe2K6pBXhHQAOQeeekrgAGkk26z3hlYJRUT3jaILRqePTbCu-GjL69V0Fj_wKrOrnTvAVGklJPSyR3GiKQVEMnuYx703oBgJfPSLp_oWgVeKl85iUfipPY6P2Gf76rhK_IHemSItRgEYXbEFD97FDsTDwRxxaUJ74Dkfe07B2tA0UG374yuHRK3hxFOrKI8s-oB8LcYttSV0aNdSkuiP8uRQKT35q55ID1dqqyNaxTIeVZ9wkS1Om9uJ87kJKSRgDznSgrQKN0GKvhLKnfOJx5g1sbss","edition":1,"createdAt":"2020-01-15T09:00:19.661Z"}');
INSERT INTO registry.streams OVERRIDING SYSTEM VALUE VALUES (21, 'webhook', 'acme', 'wh_016fa86e9ff86b15081b27aa0046', 1, 1, '{"id":"wh_016fa86e9ff86b15081b27aa0046","account":"acme","mailbox":"invoices","url":"http://receiver.test/rows","headers":{},"token":null,"placeholders":[],"name":"rows","category":null,"trigger":"table.processed.flattened","tableField":"Items","eventTypes":null,"filter":"{\"field\":\"sku\",\"op\":\"eq\",\"value\":\"B\"}","transform":"{\"line\": number & \"/\" & sku, \"sum\": total}","retry":null,"timeoutSeconds":30,"ordered":false,"maxConcurrency":32,"ratePerSecond":null,"held":false,"disabled":false,"activeIn":["invoices"],"pausedIn":[],"sealed":"fd2db48c.w-ob_xHZKp-CiO6cf8AkmB-kM2k7lSk0_NjcmdmfgN0OgSC5pV-93Co-Q3hvs7iqtlLjxWkPA3ADHaN5u6miPJJBulp9ssny9Yk8hEAwCsy4twDnAzbwJXuneigGhUpweAOahfsJ8_FFsT8IA5vYaMZVTaJUnnNfOPUjR-yZx49Fn1ZJCP9o3TD45IBzkkWlh8v6XCiQywEs","edition":0,"createdAt":"2020-01-15T09:00:19.844Z"}');
INSERT INTO registry.streams OVERRIDING SYSTEM VALUE VALUES (22, 'mailbox', 'acme', 'refused', 1, 1, '{"id":"refused","account":"acme","name":null,"tableFields":[],"notify":{"emails":["told@example.com"],"on":["template_needed","export_failed","webhook_disabled"]},"notifySince":"2020-01-15T09:00:21.235Z","createdAt":"2020-01-15T09:00:21.235Z"}');
INSERT INTO registry.streams OVERRIDING SYSTEM VALUE VALUES (23, 'webhook', 'acme', 'wh_016fa86ea5ab191763e9c2777d8f', 1, 1, '{"id":"wh_016fa86ea5ab191763e9c2777d8f","account":"acme","mailbox":"refused","url":"http://receiver.test/refused","headers":{},"token":null,"placeholders":[],"name":"refused","category":null,"trigger":"document.processed","tableField":null,"eventTypes":null,"filter":null,"transform":null,"retry":null,"timeoutSeconds":30,"ordered":false,"maxConcurrency":32,"ratePerSecond":null,"held":false,"disabled":false,"activeIn":["refused"],"pausedIn":[],"sealed":"fd2db48c.e3JpcW_Ke5xMDmUTwHZSbsVs0dJkHPI6JJ-vtAdbPuwnzDWRy7YpYQhoZtHtKG5FgOFssIT0meN6xTHoCzYhpFJa41IOVKv0ctocAXXCfBqT7LfOoTeCfhZMg8sgXRbhSrwnUgRXM73JPPU993wUlx4C9jV5y0Vzgo47p91LRAB5HueJPFusqWfsvYRYQyE0Xcjpkvunb1P-U4tJ","edition":0,"createdAt":"2020-01-15T09:00:21.299Z"}');
INSERT INTO registry.streams OVERRIDING SYSTEM VALUE VALUES (24, 'mailbox', 'acme', 'gone', 1, 1, '{"id":"gone","account":"acme","name":null,"tableFields":[],"notify":null,"notifySince":null,"createdAt":"2020-01-15T09:00:21.345Z"}');
INSERT INTO registry.streams OVERRIDING SYSTEM VALUE VALUES (26, 'mailbox', 'acme', 'unrendered', 1, 1, '{"id":"unrendered","account":"acme","name":null,"tableFields":[],"notify":null,"notifySince":null,"createdAt":"2020-01-15T09:00:21.454Z"}');
INSERT INTO registry.streams OVERRIDING SYSTEM VALUE VALUES (27, 'webhook', 'acme', 'wh_016fa86ea69797c0a5d32933c161', 1, 1, '{"id":"wh_016fa86ea69797c0a5d32933c161","account":"acme","mailbox":"unrendered","url":"http://receiver.test/unrendered/{missing}","headers":{},"token":null,"placeholders":["missing"],"name":"unrendered","category":null,"trigger":"document.processed","tableField":null,"eventTypes":null,"filter":null,"transform":null,"retry":null,"timeoutSeconds":30,"ordered":false,"maxConcurrency":32,"ratePerSecond":null,"held":false,"disabled":false,"activeIn":["unrendered"],"pausedIn":[],"sealed":"fd2db48c.C6niVt4o8mppJMmOc-fUgbCvuYqo5KOj1qONPKTQm1wXkPg_OX0UcSHN9BIPe7GAF5_clyBbR2Oy0pF8-xDyD-edhtA93k5CsjjB2ToX9I4KixIcVAHgT1i57d1DSchjGeg2016KfzBRW9f3jF7WJSBkxqg0tNQeDKl6da2E8Obf4ohLkk25USBID7rXx12j5lQBhXz7WA3LHqxp-DvF1E8H4bhSmU9Uzg","edition":0,"createdAt":"2020-01-15T09:00:21.534Z"}');
INSERT INTO registry.streams OVERRIDING SYSTEM VALUE VALUES (25, 'webhook', 'acme', 'wh_016fa86ea60d346b149126636c5e', 2, 2, '{"id":"wh_016fa86ea60d346b149126636c5e","account":"acme","mailbox":"gone","url":"http://receiver.test/gone","headers":{},"token":null,"placeholders":[],"name":"gone","category":null,"trigger":"document.processed","tableField":null,"eventTypes":null,"filter":null,"transform":null,"retry":null,"timeoutSeconds":30,"ordered":false,"maxConcurrency":32,"ratePerSecond":null,"held":false,"disabled":true,"activeIn":["gone"],"pausedIn":[],"sealed":"fd2db48c.iI0f6r2JP4-oZ2IfQRVfy5lqmwYRPxeUI9KNAlCu_CpJanl164QZlMJCw5wPwmhXlFbys1pJ7ZRadK2iOx3h5WtuYefOFDDf3Pd8LH46wB3UPPPH1EPd5TmO__CYXhV9maPlmsZY7pTdbicdgbWFOk1hy1WfTj4bvNqp0E7Gd7H3FDElVAqUaSEPQ29Of0FiiU1bVpXQZW74","edition":0,"createdAt":"2020-01-15T09:00:21.399Z"}');
INSERT INTO registry.streams OVERRIDING SYSTEM VALUE VALUES (29, 'mailbox', 'acme', 'deleted', 1, 1, '{"id":"deleted","account":"acme","name":null,"tableFields":[],"notify":null,"notifySince":null,"createdAt":"2020-01-15T09:00:23.201Z"}');
INSERT INTO registry.streams OVERRIDING SYSTEM VALUE VALUES (30, 'webhook', 'acme', 'wh_016fa86ead6ba57435942be08710', 2, 2, NULL);
INSERT INTO registry.streams OVERRIDING SYSTEM VALUE VALUES (32, 'mailbox', 'acme', 'retrying', 1, 1, '{"id":"retrying","account":"acme","name":null,"tableFields":[],"notify":null,"notifySince":null,"createdAt":"2020-01-15T09:00:23.908Z"}');
INSERT INTO registry.streams OVERRIDING SYSTEM VALUE VALUES (33, 'webhook', 'acme', 'wh_016fa86eb013896ca5e75f898e2e', 1, 1, '{"id":"wh_016fa86eb013896ca5e75f898e2e","account":"acme","mailbox":"retrying","url":"http://receiver.test/retrying","headers":{},"token":null,"placeholders":[],"name":"retrying","category":null,"trigger":"document.processed","tableField":null,"eventTypes":null,"filter":null,"transform":null,"retry":{"delays":[3600]},"timeoutSeconds":30,"ordered":false,"maxConcurrency":32,"ratePerSecond":null,"held":false,"disabled":false,"activeIn":["retrying"],"pausedIn":[],"sealed":"fd2db48c.nw7k6Q4FbZXv4AfLIPrfaw15AiE7NGvLUiuwx2OrwEoy0GA9CVy7b1eBHMUzf0NieQiRN2y_83ZmgLiUKPWJXpp2y9cnV57ReG3CNPMcfbamkma8UFUpFluJCDSNaYFGgBEVudL4aqwCKLs4cFQjOIyI0z-v75y8QvzcErHggGAqJVxLz7SBYoNBw6FJUk-bTnFEZpKqJEMCy5sZDA","edition":0,"createdAt":"2020-01-15T09:00:23.957Z"}');
INSERT INTO registry.streams OVERRIDING SYSTEM VALUE VALUES (34, 'mailbox', 'acme', 'down', 1, 1, '{"id":"down","account":"acme","name":null,"tableFields":[],"notify":{"emails":["down@example.com"],"on":["template_needed","export_failed","webhook_disabled"]},"notifySince":"2020-01-15T09:00:24.002Z","createdAt":"2020-01-15T09:00:24.002Z"}');
INSERT INTO registry.streams OVERRIDING SYSTEM VALUE VALUES (41, 'webhook', 'acme', 'wh_016fa86eb17ba827dc2880a2bef4', 1, 1, '{"id":"wh_016fa86eb17ba827dc2880a2bef4","account":"acme","mailbox":"held","url":"http://receiver.test/held","headers":{},"token":null,"placeholders":[],"name":"held","category":null,"trigger":"document.processed","tableField":null,"eventTypes":null,"filter":null,"transform":null,"retry":null,"timeoutSeconds":30,"ordered":true,"maxConcurrency":32,"ratePerSecond":null,"held":true,"disabled":false,"activeIn":["held"],"pausedIn":[],"sealed":"fd2db48c.8r4ODG31CxazSl1uYcr3fmUk2ba2RXc-nMAIMgDhZ7Y-KaHZNr-r435Qwn3BC1weebSmldr1tcGyTSl6AwEXeGntYPBFYcX7hFW32oPCphppZSxjZZVTwxzWnS31OuMVjONKh3KfjBY8O-1XvEQdE4aYZDTUOQuJVu-shi4VXSBhILDdRdyx00x2H5uxeYp0qyrG-kY8lVhh","edition":0,"createdAt":"2020-01-15T09:00:24.317Z"}');
INSERT INTO registry.streams OVERRIDING SYSTEM VALUE VALUES (42, 'mailbox', 'acme', 'task', 1, 1, '{"id":"task","account":"acme","name":null,"tableFields":[],"notify":null,"notifySince":null,"createdAt":"2020-01-15T09:00:25.483Z"}');
INSERT INTO registry.streams OVERRIDING SYSTEM VALUE VALUES (43, 'webhook', 'acme', 'wh_016fa86eb6588612362bf212dced', 1, 1, '{"id":"wh_016fa86eb6588612362bf212dced","account":"acme","mailbox":"task","url":"http://receiver.test/task","headers":{},"token":"***","placeholders":[],"name":"task","category":null,"trigger":"task","tableField":null,"eventTypes":null,"filter":null,"transform":null,"retry":{"delays":[3600]},"timeoutSeconds":30,"ordered":false,"maxConcurrency":32,"ratePerSecond":null,"held":false,"disabled":false,"activeIn":["task"],"pausedIn":[],"sealed":"fd2db48c.p-VfVYFXMJlKX2v3_FNP_oYmVX8LesRonZQY2Whs5F0Ghr8mGUHwofL_9XEd62B3-kfsOXVVexXVj0Md2-7nhC_brwyj-TB36zQCfZA76LO6WajOpwkqrGFoqfVNdXrMpjXIxMYBAXf9Snjko8n8SvnYGJdswT2ceCsaKFqzH-bYgisZ33aTaG1LhOOnd-0FSL0S2YGQ1JhDTUbbkOGigUXh4ZyxpyvQKgw","edition":0,"createdAt":"2020-01-15T09:00:25.575Z"}');
INSERT INTO registry.streams OVERRIDING SYSTEM VALUE VALUES (44, 'mailbox', 'acme', 'replay', 1, 1, '{"id":"replay","account":"acme","name":null,"tableFields":[],"notify":null,"notifySince":null,"createdAt":"2020-01-15T09:00:26.250Z"}');
INSERT INTO registry.streams OVERRIDING SYSTEM VALUE VALUES (45, 'webhook', 'acme', 'wh_016fa86ebb745e0506c95a99be59', 2, 2, '{"id":"wh_016fa86ebb745e0506c95a99be59","account":"acme","mailbox":"replay","url":"http://receiver.test/replay","headers":{},"token":null,"placeholders":[],"name":"replay","category":null,"trigger":"document.processed","tableField":null,"eventTypes":null,"filter":null,"transform":null,"retry":null,"timeoutSeconds":30,"ordered":false,"maxConcurrency":1,"ratePerSecond":null,"held":true,"disabled":false,"activeIn":["replay"],"pausedIn":[],"sealed":"fd2db48c.cXN3fZTCSUXGguWLuPABl7NHXC_2JLtzUUdVZP07UEe9Yu0wCqN8Ub9QXahs_W413SCVvrEdMuX6L5AOx-mwJoHXyzIkOFQMdk8dRqHBalLGol8NAL-yjbreZ0bDPbx6arUHVAYWFUjNaaEGOkX7X7OqtyLg-gG9y8mI6MVcLqHKrVUSHMPN81oMQAPAK--_6gGw5Ny7rlSdSRk","edition":1,"createdAt":"2020-01-15T09:00:26.891Z"}');
INSERT INTO registry.streams OVERRIDING SYSTEM VALUE VALUES (47, 'mailbox', 'acme', 'emitted', 1, 1, '{"id":"emitted","account":"acme","name":null,"tableFields":[],"notify":null,"notifySince":null,"createdAt":"2020-01-15T09:00:27.718Z"}');
INSERT INTO registry.streams OVERRIDING SYSTEM VALUE VALUES (48, 'webhook', 'acme', 'wh_016fa86ebf2f18febb89ce69beb8', 1, 1, '{"id":"wh_016fa86ebf2f18febb89ce69beb8","account":"acme","mailbox":"emitted","url":"http://receiver.test/emitted","headers":{},"token":null,"placeholders":[],"name":"emitted","category":null,"trigger":"event","tableField":null,"eventTypes":["order.*"],"filter":null,"transform":null,"retry":null,"timeoutSeconds":30,"ordered":true,"maxConcurrency":32,"ratePerSecond":null,"held":false,"disabled":false,"activeIn":["emitted"],"pausedIn":[],"sealed":"fd2db48c.Q9xRgKX6v9qaJNeLpp5bLwUVM7_UApyRDoWtSTxgj1dPJYpWbit_DokqX89E1IYD4Bd0yFcTgsI0_sTBimb80lDout_pxExgLPCPNiIvYdL0nUqWz8vddbktmxVMhz_3bVDamwhZOX6ocLnnp5G2cEQIC6dGFYgDaoy4rsr_cNoRZ-9mbDHO3qA98KPc3LoYApBG7I5YXaj7A9nb","edition":0,"createdAt":"2020-01-15T09:00:27.836Z"}');
INSERT INTO registry.streams OVERRIDING SYSTEM VALUE VALUES (49, 'mailbox', 'acme', 'waiting', 1, 1, '{"id":"waiting","account":"acme","name":null,"tableFields":[],"notify":{"emails":["waiting@example.com"],"on":["template_needed","export_failed","webhook_disabled"]},"notifySince":"2020-01-15T09:00:30.016Z","createdAt":"2020-01-15T09:00:30.016Z"}');
INSERT INTO registry.streams OVERRIDING SYSTEM VALUE VALUES (50, 'mailbox', 'acme', 'unlogged', 1, 1, '{"id":"unlogged","account":"acme","name":null,"tableFields":[],"notify":null,"notifySince":null,"createdAt":"2020-01-15T09:00:31.686Z"}');
INSERT INTO registry.streams OVERRIDING SYSTEM VALUE VALUES (51, 'webhook', 'acme', 'wh_016fa86eceac62f8c3d8d489242f', 1, 1, '{"id":"wh_016fa86eceac62f8c3d8d489242f","account":"acme","mailbox":"unlogged","url":"http://receiver.test/unlogged","headers":{},"token":null,"placeholders":[],"name":"unlogged","category":null,"trigger":"document.processed","tableField":null,"eventTypes":null,"filter":null,"transform":null,"retry":null,"timeoutSeconds":30,"ordered":false,"maxConcurrency":32,"ratePerSecond":null,"held":false,"disabled":false,"activeIn":["unlogged"],"pausedIn":[],"sealed":"fd2db48c.fRSIkQ8gvBBAjn9bS1ZOp05ypHs7Hj-MQLC0lLjy4gE_guNUf9YiYStu5lMaTNaKWouNQzDOgm-3pGVGwTPM2lirLWaZkY7P7RacGaeYUEkZPY8kOKkNICqtDm0fJCC4lTPbrnhM76d0fzT-OGpaL8mHPJBUxaYbKiI_DJLZpg-wfTMfJmP4Xd9GZcsGxwJxmniV69VyGKwXhvIolg","edition":0,"createdAt":"2020-01-15T09:00:31.799Z"}');
INSERT INTO registry.streams OVERRIDING SYSTEM VALUE VALUES (52, 'mailbox', 'acme', 'interrupted', 1, 1, '{"id":"interrupted","account":"acme","name":null,"tableFields":[],"notify":null,"notifySince":null,"createdAt":"2020-01-15T09:00:31.879Z"}');
INSERT INTO registry.streams OVERRIDING SYSTEM VALUE VALUES (53, 'webhook', 'acme', 'wh_016fa86ecf64d1db89475a0b10be', 1, 1, '{"id":"wh_016fa86ecf64d1db89475a0b10be","account":"acme","mailbox":"interrupted","url":"http://receiver.test/interrupted","headers":{},"token":null,"placeholders":[],"name":"interrupted","category":null,"trigger":"document.processed","tableField":null,"eventTypes":null,"filter":null,"transform":null,"retry":null,"timeoutSeconds":30,"ordered":false,"maxConcurrency":32,"ratePerSecond":null,"held":false,"disabled":false,"activeIn":["interrupted"],"pausedIn":[],"sealed":"fd2db48c.jzKMMsWgsZg5TfqeFU_jrKoXOtfgWYn2jjM-sJiNVUIpj_WgvdOkMfnifpArh-h4g3e6OYpAQSGASDkDCIHNfkZcogwJ-91MbmumM1fdRKlZ7YOhbcm-AG5YvN5S3W11LTFfjcrWgJRoxMSMTQpfURo7uoaBegf_W5pLyHntbO8O2ycf63u3oWOgpK87dgRpMuK2FI3UyGqVNEvaXDqLng","edition":0,"createdAt":"2020-01-15T09:00:31.982Z"}');
INSERT INTO registry.streams OVERRIDING SYSTEM VALUE VALUES (54, 'mailbox', 'acme', 'unqueued', 1, 1, '{"id":"unqueued","account":"acme","name":null,"tableFields":[],"notify":null,"notifySince":null,"createdAt":"2020-01-15T09:00:32.106Z"}');
INSERT INTO registry.streams OVERRIDING SYSTEM VALUE VALUES (55, 'webhook', 'acme', 'wh_016fa86ed05d22e4342d9fb48fbc', 1, 1, '{"id":"wh_016fa86ed05d22e4342d9fb48fbc","account":"acme","mailbox":"unqueued","url":"http://receiver.test/unqueued","headers":{},"token":null,"placeholders":[],"name":"unqueued","category":null,"trigger":"document.processed","tableField":null,"eventTypes":null,"filter":null,"transform":null,"retry":null,"timeoutSeconds":30,"ordered":false,"maxConcurrency":32,"ratePerSecond":null,"held":false,"disabled":false,"activeIn":["unqueued"],"pausedIn":[],"sealed":"fd2db48c.pwhNXQG2BPRZDqj3S9HtUFVPQO-CKxI4QIeKXT7jXEHo3k4EGIWYVvAaighUeiZt-2coKRwyVhPksQoQ6h2bwoQpQpw9mk7OvvcPFHvZurgdEXz8atuA_o9aDEkL5vnb5_Ns3RfxqCIt3EEc3Wa3qadSYycpMm9j7NhMhKO1-pl3tjGsPQDgLjrsu6Avc5aU_OPolJVuQ3arGsMNyw","edition":0,"createdAt":"2020-01-15T09:00:32.229Z"}');
INSERT INTO registry.streams OVERRIDING SYSTEM VALUE VALUES (56, 'mailbox', 'acme', 'tested', 1, 1, '{"id":"tested","account":"acme","name":null,"tableFields":[],"notify":null,"notifySince":null,"createdAt":"2020-01-15T09:00:32.312Z"}');
INSERT INTO registry.streams OVERRIDING SYSTEM VALUE VALUES (57, 'webhook', 'acme', 'wh_016fa86ed1022807d39d41b8c934', 1, 1, '{"id":"wh_016fa86ed1022807d39d41b8c934","account":"acme","mailbox":"tested","url":"http://receiver.test/tested","headers":{},"token":null,"placeholders":[],"name":"tested","category":null,"trigger":"document.processed","tableField":null,"eventTypes":null,"filter":null,"transform":null,"retry":null,"timeoutSeconds":30,"ordered":false,"maxConcurrency":32,"ratePerSecond":null,"held":false,"disabled":false,"activeIn":["tested"],"pausedIn":[],"sealed":"fd2db48c.l2v4jEc5l1Tn6pmnazHSHNO51aIz_wINSSh7r1xVeGbsCnvjRkqzEXONABcmCVbwS0VxnXT229QYcyA7XeZuzgvpq_WRvFiKARifFe-xP_RLyEty3HO74kw8-xdC6W50L_7WSGVI-nTCD3DLX2sPzwP5zqxRzyiZJMW9FfuDgQ0zwFlpTij181eQwwEdhcTfVVdKAmayTyO8lpU","edition":0,"createdAt":"2020-01-15T09:00:32.403Z"}');
INSERT INTO registry.streams OVERRIDING SYSTEM VALUE VALUES (58, 'mailbox', 'acme', 'unread', 1, 1, '{"id":"unread","account":"acme","name":null,"tableFields":[],"notify":{"emails":["unread@example.com"],"on":["template_needed","export_failed","webhook_disabled"]},"notifySince":"2020-01-15T09:00:32.480Z","createdAt":"2020-01-15T09:00:32.480Z"}');
INSERT INTO registry.streams OVERRIDING SYSTEM VALUE VALUES (59, 'webhook', 'acme', 'wh_016fa86ed1ba9bbe48ba6720f220', 1, 1, '{"id":"wh_016fa86ed1ba9bbe48ba6720f220","account":"acme","mailbox":"unread","url":"http://receiver.test/unread","headers":{},"token":null,"placeholders":[],"name":"unread","category":null,"trigger":"event","tableField":null,"eventTypes":null,"filter":null,"transform":null,"retry":null,"timeoutSeconds":30,"ordered":false,"maxConcurrency":32,"ratePerSecond":null,"held":false,"disabled":false,"activeIn":["unread"],"pausedIn":[],"sealed":"fd2db48c.l3SRE8rbUAf0e3f7npUuP_KuyJYlfT5Vmkj5F7NnBd51Z5lB_yGubuJ986WZ3pzsPW14WMZOkt3EPPX8spVMnvTE03MDFv-cpedGagRRmf2JGrHdWHK4bvmF2tT43VyLxRRSrjWawI7pewHeJ46pmzDJjPYBLSVTas3pmf6PPhnyywvyYkltaomcpYzB6ZTXlc6eSpDLvupOQMA","edition":0,"createdAt":"2020-01-15T09:00:32.594Z"}');


--
-- Data for Name: claims; Type: TABLE DATA; Schema: renderer; Owner: -
--

INSERT INTO renderer.claims VALUES ('35668623-41e5-4a65-6a34-e9da67a188fb', '48d0f0de-30e3-d0cb-fdd8-853c0e7e2b21', 'document.processed', 'sample', 'document.processed/0/0/2020-01-15T09:00:18.067Z', 'inv-1001', '5ff12056-4456-31b8-6ef5-c146635c2d59', NULL, '2020-01-15 09:00:18.115534+00', NULL);
INSERT INTO renderer.claims VALUES ('9490df5c-8a21-ccb5-d893-e43c93cd0b1c', '4e413069-d3ba-ff52-4fcf-cf77a00d12d3', 'document.processed', 'erased', 'document.processed/0/3/2020-01-15T09:00:19.954Z', 'erased', '74f43e1f-1874-f19c-5253-26ba54cb29df', NULL, '2020-01-15 09:00:20.615374+00', NULL);
INSERT INTO renderer.claims VALUES ('5c06e23b-c1e3-3204-3953-4f6f2af09fe4', '4e413069-d3ba-ff52-4fcf-cf77a00d12d3', 'document.processed', '1001', 'document.processed/0/1/2020-01-15T09:00:19.890Z', '1001', '03477ecd-b472-0bf5-156a-3c981fa177aa', NULL, '2020-01-15 09:00:19.910902+00', '2020-01-15 09:00:21.049593+00');
INSERT INTO renderer.claims VALUES ('2a58c09a-8b16-ff13-9270-305ea6a4e82f', 'e863d8a0-67cc-36d2-65e4-a58549b3c043', 'document.processed', 'refused-1', 'document.processed/1/0/2020-01-15T09:00:21.591Z', 'refused-1', '9d321a06-dbdf-d190-4deb-00d7fdd6511e', NULL, '2020-01-15 09:00:21.616838+00', NULL);
INSERT INTO renderer.claims VALUES ('6be81228-2e7f-0d26-9b5f-2979486e7399', '6beae232-abc6-dda6-11be-d7e43daf944f', 'document.processed', 'gone-1', 'document.processed/1/1/2020-01-15T09:00:21.881Z', 'gone-1', '27ca3e81-464c-5aa0-866d-7534c3b76ec3', NULL, '2020-01-15 09:00:21.914306+00', NULL);
INSERT INTO renderer.claims VALUES ('da55bcdf-29eb-e885-9304-62e0c41dcf31', '102552db-9777-6ae0-41f8-7accbab3f8e3', 'document.processed', 'unrendered-1', 'document.processed/0/4/2020-01-15T09:00:22.223Z', 'unrendered-1', 'd66cf93f-ce03-a76d-13dd-2a1ee94423c1', NULL, '2020-01-15 09:00:22.25193+00', NULL);
INSERT INTO renderer.claims VALUES ('cab9b1ac-cd9e-fc5f-1829-de634491e98b', '5fe0e6f8-113a-30b2-c356-dedce397513c', 'document.processed', 'deleted-1', 'document.processed/0/5/2020-01-15T09:00:23.331Z', 'deleted-1', '9a5d9029-54f6-e7af-1a4e-b5717a4f62a3', NULL, '2020-01-15 09:00:23.350779+00', NULL);
INSERT INTO renderer.claims VALUES ('8a61b8a0-2dba-42e5-c715-1846b7ea67d7', '2baab071-b3cb-c1e0-672a-5a4147447787', 'document.processed', 'retrying-1', 'document.processed/0/8/2020-01-15T09:00:24.355Z', 'retrying-1', '219887ba-fa2d-628c-5833-d62d4bdf11dd', NULL, '2020-01-15 09:00:24.392943+00', NULL);
INSERT INTO renderer.claims VALUES ('30ef583b-717f-0e6f-727d-04c4a8978de2', '2baab071-b3cb-c1e0-672a-5a4147447787', 'document.processed', 'retrying-2', 'document.processed/0/9/2020-01-15T09:00:24.391Z', 'retrying-2', 'a90e1eef-c3f3-3e6a-009c-b9e960a28632', NULL, '2020-01-15 09:00:24.476295+00', NULL);
INSERT INTO renderer.claims VALUES ('f4ac6a18-91d0-ff3e-62cf-182773c515e8', 'f8279a06-9914-dd84-23fb-49f70996b525', 'document.processed', 'down-1', 'document.processed/1/2/2020-01-15T09:00:24.420Z', 'down-1', '4c55157e-9ec7-447c-aaf1-39ef1e2fd85c', NULL, '2020-01-15 09:00:24.476295+00', NULL);
INSERT INTO renderer.claims VALUES ('1ed0426c-528f-2fef-c427-279687836c3c', 'b70620e3-7376-9aaa-2eb0-387d23045f9d', 'document.processed', 'blocked-3', 'document.processed/0/12/2020-01-15T09:00:24.590Z', 'blocked-3', '4c70e3ab-c38a-0d02-8877-ff93d4327c54', NULL, '2020-01-15 09:00:24.644597+00', NULL);
INSERT INTO renderer.claims VALUES ('81cc2f05-dfd8-88a7-6e4f-39ff596505c7', 'b70620e3-7376-9aaa-2eb0-387d23045f9d', 'document.processed', 'blocked-2', 'document.processed/0/11/2020-01-15T09:00:24.531Z', 'blocked-2', 'e58e199c-79f8-1e16-1f02-5c0a77262e08', NULL, '2020-01-15 09:00:24.644597+00', NULL);
INSERT INTO renderer.claims VALUES ('b2369963-6911-4bbf-a14a-1daa7d3f921d', 'b70620e3-7376-9aaa-2eb0-387d23045f9d', 'document.processed', 'blocked-1', 'document.processed/0/10/2020-01-15T09:00:24.461Z', 'blocked-1', 'cbf7a9a3-b542-35bf-f2c8-68e948623952', NULL, '2020-01-15 09:00:24.644597+00', NULL);
INSERT INTO renderer.claims VALUES ('e521d164-1058-f0c7-e92d-182aaa8046fb', '02a72e3d-9b9e-3ca3-e2e6-21bce451776f', 'document.processed', 'recovering-1', 'document.processed/1/3/2020-01-15T09:00:24.606Z', 'recovering-1', '2d91b2bc-1915-ce5d-b7e6-adf67cc50ffd', NULL, '2020-01-15 09:00:24.644597+00', NULL);
INSERT INTO renderer.claims VALUES ('5502350e-076c-ba49-937f-3b9f90705abe', '2acd34e4-369d-c164-4a33-eb7c24ccfe71', 'document.processed', 'held-2', 'document.processed/1/5/2020-01-15T09:00:24.729Z', 'held-2', '9697cf68-b119-fffb-73c6-598a09acfd2d', NULL, '2020-01-15 09:00:24.841596+00', NULL);
INSERT INTO renderer.claims VALUES ('cd2c069f-6bcd-3c63-1550-53eadcdad701', '2acd34e4-369d-c164-4a33-eb7c24ccfe71', 'document.processed', 'held-1', 'document.processed/1/4/2020-01-15T09:00:24.659Z', 'held-1', '4a023338-b19d-a5fb-0b71-f31e2e8c645a', NULL, '2020-01-15 09:00:24.841596+00', NULL);
INSERT INTO renderer.claims VALUES ('a8e6c4e7-e8f6-9365-8b3d-4ca4988a6161', '2acd34e4-369d-c164-4a33-eb7c24ccfe71', 'document.processed', 'held-4', 'document.processed/1/7/2020-01-15T09:00:24.917Z', 'held-4', 'f1631835-9777-7836-0361-aada921c7e47', NULL, '2020-01-15 09:00:24.995014+00', NULL);
INSERT INTO renderer.claims VALUES ('bdb3f550-7cc0-999e-697e-c7a9226e9192', '2acd34e4-369d-c164-4a33-eb7c24ccfe71', 'document.processed', 'held-3', 'document.processed/1/6/2020-01-15T09:00:24.804Z', 'held-3', '17d35e98-61d9-453c-51d8-c93e19a87900', NULL, '2020-01-15 09:00:24.995014+00', NULL);
INSERT INTO renderer.claims VALUES ('da2868c7-ec8b-2a32-688a-8f66ade822d0', '74f53263-7dad-c781-4199-d367ac0253b4', 'task.data', 'task-1', 'task.reported/1/0/2020-01-15T09:00:25.665Z', NULL, '9a8ebcc6-54e1-ae72-7c76-8007d7c373de', 1, '2020-01-15 09:00:25.690235+00', NULL);
INSERT INTO renderer.claims VALUES ('3ded37ff-fbfd-0834-4a1d-313f9654d784', '74f53263-7dad-c781-4199-d367ac0253b4', 'task.data', 'task-2', 'task.reported/1/1/2020-01-15T09:00:25.689Z', NULL, 'ab038579-e0e2-9c6a-8d7c-377d57609424', 3, '2020-01-15 09:00:25.865292+00', NULL);
INSERT INTO renderer.claims VALUES ('3785f233-ba32-5c7b-d562-2b5293f2d306', '6d9c5ace-0a91-1a78-9da3-1f311342569a', 'document.processed', 'replay-5', 'document.processed/1/12/2020-01-15T09:00:26.501Z', 'replay-5', 'd3e9d989-fef5-0838-8ac1-ac163acb8d44', NULL, '2020-01-15 09:00:26.597224+00', NULL);
INSERT INTO renderer.claims VALUES ('87a58868-76b7-6557-7ec1-e7f78d1b8066', '6d9c5ace-0a91-1a78-9da3-1f311342569a', 'document.processed', 'replay-6', 'document.processed/1/13/2020-01-15T09:00:26.541Z', 'replay-6', 'dc4f9110-24e6-cff2-9e20-d91d9f02aaa2', NULL, '2020-01-15 09:00:26.597224+00', NULL);
INSERT INTO renderer.claims VALUES ('743606cd-c812-8c44-8778-ef0c7ca70de8', '6d9c5ace-0a91-1a78-9da3-1f311342569a', 'document.processed', 'replay-1', 'document.processed/1/8/2020-01-15T09:00:26.301Z', 'replay-1', '4d5f7fde-741d-597a-67b2-4d45c15ee561', NULL, '2020-01-15 09:00:26.326382+00', '2020-01-15 09:00:27.146718+00');
INSERT INTO renderer.claims VALUES ('949dd0cb-b0bf-dd22-fc63-cd39322dcc00', '6d9c5ace-0a91-1a78-9da3-1f311342569a', 'document.processed', 'replay-2', 'document.processed/1/9/2020-01-15T09:00:26.323Z', 'replay-2', '881890f7-65b3-6ed5-769b-3e3eb66ab9e2', NULL, '2020-01-15 09:00:26.434798+00', '2020-01-15 09:00:27.146718+00');
INSERT INTO renderer.claims VALUES ('578b6acf-fd28-33f4-954a-971f85c07701', '6d9c5ace-0a91-1a78-9da3-1f311342569a', 'document.processed', 'replay-4', 'document.processed/1/11/2020-01-15T09:00:26.427Z', 'replay-4', '0ba92dc9-b07c-0d23-29e9-32f151335cb7', NULL, '2020-01-15 09:00:26.528821+00', '2020-01-15 09:00:27.146718+00');
INSERT INTO renderer.claims VALUES ('71c52bf6-7953-3664-950a-5e29a2ccbcf7', '6d9c5ace-0a91-1a78-9da3-1f311342569a', 'document.processed', 'replay-3', 'document.processed/1/10/2020-01-15T09:00:26.394Z', 'replay-3', 'd9d86177-1f90-af63-e855-79a3e0c5d31c', NULL, '2020-01-15 09:00:26.528821+00', '2020-01-15 09:00:27.146718+00');
INSERT INTO renderer.claims VALUES ('c8389fbb-1142-abf8-db59-ce46f0035a9f', '8bdd02d0-6156-37c8-6608-0a5fd2a450b8', 'order.placed', 'evt_55a48354605f98c33b0ee709be9d0f93', 'event.published/1/0/2020-01-15T09:00:28.671Z', NULL, '0f582916-d192-a8eb-74fd-06be0d6faa53', NULL, '2020-01-15 09:00:28.705764+00', NULL);
INSERT INTO renderer.claims VALUES ('1fba83b7-73a8-758d-9f9d-f7b91d8d535a', '8bdd02d0-6156-37c8-6608-0a5fd2a450b8', 'order.placed', 'evt_f2f6c7ba70088f4b2e038d2bb9dbe7ec', 'event.published/1/1/2020-01-15T09:00:28.755Z', NULL, 'fdae1889-fe24-e8f8-5d05-5386f043693c', NULL, '2020-01-15 09:00:28.832278+00', NULL);
INSERT INTO renderer.claims VALUES ('99e9757f-706c-9c62-41d9-1c8437e6af13', '2ffdbe3b-04dc-86b7-9195-86961392b91e', 'template.needed', 'waiting-1', 'template.needed/0/0/2020-01-15T09:00:30.135Z', 'waiting-1', 'fe2f26a7-7f4f-b758-041c-c39794771358', NULL, '2020-01-15 09:00:30.199177+00', NULL);
INSERT INTO renderer.claims VALUES ('5df4a422-ad83-d16f-4b02-99e0a546e05c', '2ffdbe3b-04dc-86b7-9195-86961392b91e', 'template.needed', 'waiting-2', 'template.needed/0/1/2020-01-15T09:00:30.184Z', 'waiting-2', 'fe2f26a7-7f4f-b758-041c-c39794771358', NULL, '2020-01-15 09:00:30.28944+00', NULL);
INSERT INTO renderer.claims VALUES ('451505c5-9c56-e02c-94b7-259d607c3934', '2d3e290b-ab23-5ef9-9b28-2509af90131f', 'document.processed', 'unlogged-1', 'document.processed/0/13/2020-01-15T09:00:57.112Z', 'unlogged-1', '4506b379-69fd-ba0c-b84f-50f2478113c4', NULL, '2020-01-15 09:00:57.157903+00', NULL);
INSERT INTO renderer.claims VALUES ('50212253-a309-556d-b9fb-53a8ff6ee5da', 'd11a8282-8007-ed70-9033-b36553ffe37e', 'document.processed', 'interrupted-1', 'document.processed/1/14/2020-01-15T09:00:57.395Z', 'interrupted-1', '301fb29a-4f42-1fe0-a66a-6d4ceec505e7', NULL, '2020-01-15 09:00:57.429503+00', NULL);
INSERT INTO renderer.claims VALUES ('34f919fd-5238-c88a-d830-c0cfd6b9b45f', '2ea1aaea-bc75-deaa-b82a-322dbddbe240', 'document.processed', 'unqueued-1', 'document.processed/0/14/2020-01-15T09:01:32.425Z', 'unqueued-1', 'b911611a-bd45-0e37-700b-45a3caa7a2c2', NULL, '2020-01-15 09:01:32.502756+00', NULL);


--
-- Data for Name: erased; Type: TABLE DATA; Schema: renderer; Owner: -
--

INSERT INTO renderer.erased VALUES ('account former 2020-01-15T09:00:19.407Z');
INSERT INTO renderer.erased VALUES ('6b1a52963ca1fc375d0e0ca191dde776 2020-01-15T09:00:20.863Z');


--
-- Data for Name: migrations; Type: TABLE DATA; Schema: renderer; Owner: -
--

INSERT INTO renderer.migrations VALUES (1, 1798600000000, 'Claims1798600000000');
INSERT INTO renderer.migrations VALUES (2, 1798700000000, 'TaskExpiry1798700000000');
INSERT INTO renderer.migrations VALUES (3, 1798700000000, 'Erased1798700000000');
INSERT INTO renderer.migrations VALUES (4, 1798700000001, 'ClaimUse1798700000001');
INSERT INTO renderer.migrations VALUES (5, 1798700000002, 'FewerStatistics1798700000002');


--
-- Data for Name: tasks; Type: TABLE DATA; Schema: renderer; Owner: -
--

INSERT INTO renderer.tasks VALUES ('5156f03d-2aae-2633-bda4-34f94baf5f3b', 3, '2020-01-15 09:00:25.873+00');


--
-- Name: migrations_id_seq; Type: SEQUENCE SET; Schema: audit; Owner: -
--

SELECT pg_catalog.setval('audit.migrations_id_seq', 5, true);


--
-- Name: migrations_id_seq; Type: SEQUENCE SET; Schema: delivery; Owner: -
--

SELECT pg_catalog.setval('delivery.migrations_id_seq', 4, true);


--
-- Name: queue_seq_seq; Type: SEQUENCE SET; Schema: delivery; Owner: -
--

SELECT pg_catalog.setval('delivery.queue_seq_seq', 32, true);


--
-- Name: migrations_id_seq; Type: SEQUENCE SET; Schema: flows; Owner: -
--

SELECT pg_catalog.setval('flows.migrations_id_seq', 2, true);


--
-- Name: outbox_seq_seq; Type: SEQUENCE SET; Schema: flows; Owner: -
--

SELECT pg_catalog.setval('flows.outbox_seq_seq', 2, true);


--
-- Name: rows_seq_seq; Type: SEQUENCE SET; Schema: flows; Owner: -
--

SELECT pg_catalog.setval('flows.rows_seq_seq', 4, true);


--
-- Name: runs_seq_seq; Type: SEQUENCE SET; Schema: flows; Owner: -
--

SELECT pg_catalog.setval('flows.runs_seq_seq', 7, true);


--
-- Name: streams_seq_seq; Type: SEQUENCE SET; Schema: flows; Owner: -
--

SELECT pg_catalog.setval('flows.streams_seq_seq', 8, true);


--
-- Name: tables_seq_seq; Type: SEQUENCE SET; Schema: flows; Owner: -
--

SELECT pg_catalog.setval('flows.tables_seq_seq', 4, true);


--
-- Name: turns; Type: SEQUENCE SET; Schema: flows; Owner: -
--

SELECT pg_catalog.setval('flows.turns', 7, true);


--
-- Name: migrations_id_seq; Type: SEQUENCE SET; Schema: notifier; Owner: -
--

SELECT pg_catalog.setval('notifier.migrations_id_seq', 2, true);


--
-- Name: notices_seq_seq; Type: SEQUENCE SET; Schema: notifier; Owner: -
--

SELECT pg_catalog.setval('notifier.notices_seq_seq', 3, true);


--
-- Name: migrations_id_seq; Type: SEQUENCE SET; Schema: registry; Owner: -
--

SELECT pg_catalog.setval('registry.migrations_id_seq', 2, true);


--
-- Name: streams_seq_seq; Type: SEQUENCE SET; Schema: registry; Owner: -
--

SELECT pg_catalog.setval('registry.streams_seq_seq', 59, true);


--
-- Name: migrations_id_seq; Type: SEQUENCE SET; Schema: renderer; Owner: -
--

SELECT pg_catalog.setval('renderer.migrations_id_seq', 5, true);


--
-- Name: migrations PK_8c82d7f526340ab734260ea46be; Type: CONSTRAINT; Schema: audit; Owner: -
--

ALTER TABLE ONLY audit.migrations
    ADD CONSTRAINT "PK_8c82d7f526340ab734260ea46be" PRIMARY KEY (id);


--
-- Name: bodies bodies_pkey; Type: CONSTRAINT; Schema: audit; Owner: -
--

ALTER TABLE ONLY audit.bodies
    ADD CONSTRAINT bodies_pkey PRIMARY KEY (event_key, digest);


--
-- Name: deliveries deliveries_pkey; Type: CONSTRAINT; Schema: audit; Owner: -
--

ALTER TABLE ONLY audit.deliveries
    ADD CONSTRAINT deliveries_pkey PRIMARY KEY (id);


--
-- Name: documents documents_pkey; Type: CONSTRAINT; Schema: audit; Owner: -
--

ALTER TABLE ONLY audit.documents
    ADD CONSTRAINT documents_pkey PRIMARY KEY (id, mailbox, account);


--
-- Name: entries entries_pkey; Type: CONSTRAINT; Schema: audit; Owner: -
--

ALTER TABLE ONLY audit.entries
    ADD CONSTRAINT entries_pkey PRIMARY KEY (event_key, key);


--
-- Name: erased erased_pkey; Type: CONSTRAINT; Schema: audit; Owner: -
--

ALTER TABLE ONLY audit.erased
    ADD CONSTRAINT erased_pkey PRIMARY KEY (id);


--
-- Name: events events_pkey; Type: CONSTRAINT; Schema: audit; Owner: -
--

ALTER TABLE ONLY audit.events
    ADD CONSTRAINT events_pkey PRIMARY KEY (key);


--
-- Name: rejections rejections_pkey; Type: CONSTRAINT; Schema: audit; Owner: -
--

ALTER TABLE ONLY audit.rejections
    ADD CONSTRAINT rejections_pkey PRIMARY KEY (id);


--
-- Name: replays replays_pkey; Type: CONSTRAINT; Schema: audit; Owner: -
--

ALTER TABLE ONLY audit.replays
    ADD CONSTRAINT replays_pkey PRIMARY KEY (id);


--
-- Name: migrations PK_8c82d7f526340ab734260ea46be; Type: CONSTRAINT; Schema: delivery; Owner: -
--

ALTER TABLE ONLY delivery.migrations
    ADD CONSTRAINT "PK_8c82d7f526340ab734260ea46be" PRIMARY KEY (id);


--
-- Name: erased erased_pkey; Type: CONSTRAINT; Schema: delivery; Owner: -
--

ALTER TABLE ONLY delivery.erased
    ADD CONSTRAINT erased_pkey PRIMARY KEY (id);


--
-- Name: exhausted exhausted_pkey; Type: CONSTRAINT; Schema: delivery; Owner: -
--

ALTER TABLE ONLY delivery.exhausted
    ADD CONSTRAINT exhausted_pkey PRIMARY KEY (id);


--
-- Name: failing failing_pkey; Type: CONSTRAINT; Schema: delivery; Owner: -
--

ALTER TABLE ONLY delivery.failing
    ADD CONSTRAINT failing_pkey PRIMARY KEY (webhook);


--
-- Name: queue queue_pkey; Type: CONSTRAINT; Schema: delivery; Owner: -
--

ALTER TABLE ONLY delivery.queue
    ADD CONSTRAINT queue_pkey PRIMARY KEY (id);


--
-- Name: seen seen_pkey; Type: CONSTRAINT; Schema: delivery; Owner: -
--

ALTER TABLE ONLY delivery.seen
    ADD CONSTRAINT seen_pkey PRIMARY KEY (id);


--
-- Name: migrations PK_8c82d7f526340ab734260ea46be; Type: CONSTRAINT; Schema: flows; Owner: -
--

ALTER TABLE ONLY flows.migrations
    ADD CONSTRAINT "PK_8c82d7f526340ab734260ea46be" PRIMARY KEY (id);


--
-- Name: erased erased_pkey; Type: CONSTRAINT; Schema: flows; Owner: -
--

ALTER TABLE ONLY flows.erased
    ADD CONSTRAINT erased_pkey PRIMARY KEY (id);


--
-- Name: events events_pkey; Type: CONSTRAINT; Schema: flows; Owner: -
--

ALTER TABLE ONLY flows.events
    ADD CONSTRAINT events_pkey PRIMARY KEY (stream, version);


--
-- Name: outbox outbox_pkey; Type: CONSTRAINT; Schema: flows; Owner: -
--

ALTER TABLE ONLY flows.outbox
    ADD CONSTRAINT outbox_pkey PRIMARY KEY (seq);


--
-- Name: positions positions_pkey; Type: CONSTRAINT; Schema: flows; Owner: -
--

ALTER TABLE ONLY flows.positions
    ADD CONSTRAINT positions_pkey PRIMARY KEY (partition);


--
-- Name: refusals refusals_pkey; Type: CONSTRAINT; Schema: flows; Owner: -
--

ALTER TABLE ONLY flows.refusals
    ADD CONSTRAINT refusals_pkey PRIMARY KEY (flow, at, "position");


--
-- Name: rows rows_pkey; Type: CONSTRAINT; Schema: flows; Owner: -
--

ALTER TABLE ONLY flows.rows
    ADD CONSTRAINT rows_pkey PRIMARY KEY (owner, seq);


--
-- Name: runs runs_pkey; Type: CONSTRAINT; Schema: flows; Owner: -
--

ALTER TABLE ONLY flows.runs
    ADD CONSTRAINT runs_pkey PRIMARY KEY (id);


--
-- Name: streams streams_kind_id_account_key; Type: CONSTRAINT; Schema: flows; Owner: -
--

ALTER TABLE ONLY flows.streams
    ADD CONSTRAINT streams_kind_id_account_key UNIQUE (kind, id, account);


--
-- Name: streams streams_pkey; Type: CONSTRAINT; Schema: flows; Owner: -
--

ALTER TABLE ONLY flows.streams
    ADD CONSTRAINT streams_pkey PRIMARY KEY (seq);


--
-- Name: tables tables_account_id_key; Type: CONSTRAINT; Schema: flows; Owner: -
--

ALTER TABLE ONLY flows.tables
    ADD CONSTRAINT tables_account_id_key UNIQUE (account, id);


--
-- Name: tables tables_pkey; Type: CONSTRAINT; Schema: flows; Owner: -
--

ALTER TABLE ONLY flows.tables
    ADD CONSTRAINT tables_pkey PRIMARY KEY (seq);


--
-- Name: versions versions_pkey; Type: CONSTRAINT; Schema: flows; Owner: -
--

ALTER TABLE ONLY flows.versions
    ADD CONSTRAINT versions_pkey PRIMARY KEY (flow, version);


--
-- Name: migrations PK_8c82d7f526340ab734260ea46be; Type: CONSTRAINT; Schema: notifier; Owner: -
--

ALTER TABLE ONLY notifier.migrations
    ADD CONSTRAINT "PK_8c82d7f526340ab734260ea46be" PRIMARY KEY (id);


--
-- Name: erased erased_pkey; Type: CONSTRAINT; Schema: notifier; Owner: -
--

ALTER TABLE ONLY notifier.erased
    ADD CONSTRAINT erased_pkey PRIMARY KEY (id);


--
-- Name: notices notices_pkey; Type: CONSTRAINT; Schema: notifier; Owner: -
--

ALTER TABLE ONLY notifier.notices
    ADD CONSTRAINT notices_pkey PRIMARY KEY (id, recipient);


--
-- Name: migrations PK_8c82d7f526340ab734260ea46be; Type: CONSTRAINT; Schema: registry; Owner: -
--

ALTER TABLE ONLY registry.migrations
    ADD CONSTRAINT "PK_8c82d7f526340ab734260ea46be" PRIMARY KEY (id);


--
-- Name: erased erased_pkey; Type: CONSTRAINT; Schema: registry; Owner: -
--

ALTER TABLE ONLY registry.erased
    ADD CONSTRAINT erased_pkey PRIMARY KEY (id);


--
-- Name: events events_pkey; Type: CONSTRAINT; Schema: registry; Owner: -
--

ALTER TABLE ONLY registry.events
    ADD CONSTRAINT events_pkey PRIMARY KEY (stream, version);


--
-- Name: streams streams_kind_id_account_key; Type: CONSTRAINT; Schema: registry; Owner: -
--

ALTER TABLE ONLY registry.streams
    ADD CONSTRAINT streams_kind_id_account_key UNIQUE (kind, id, account);


--
-- Name: streams streams_pkey; Type: CONSTRAINT; Schema: registry; Owner: -
--

ALTER TABLE ONLY registry.streams
    ADD CONSTRAINT streams_pkey PRIMARY KEY (seq);


--
-- Name: migrations PK_8c82d7f526340ab734260ea46be; Type: CONSTRAINT; Schema: renderer; Owner: -
--

ALTER TABLE ONLY renderer.migrations
    ADD CONSTRAINT "PK_8c82d7f526340ab734260ea46be" PRIMARY KEY (id);


--
-- Name: claims claims_pkey; Type: CONSTRAINT; Schema: renderer; Owner: -
--

ALTER TABLE ONLY renderer.claims
    ADD CONSTRAINT claims_pkey PRIMARY KEY (key);


--
-- Name: erased erased_pkey; Type: CONSTRAINT; Schema: renderer; Owner: -
--

ALTER TABLE ONLY renderer.erased
    ADD CONSTRAINT erased_pkey PRIMARY KEY (id);


--
-- Name: tasks tasks_pkey; Type: CONSTRAINT; Schema: renderer; Owner: -
--

ALTER TABLE ONLY renderer.tasks
    ADD CONSTRAINT tasks_pkey PRIMARY KEY (key);


--
-- Name: deliveries_account_created_at_idx; Type: INDEX; Schema: audit; Owner: -
--

CREATE INDEX deliveries_account_created_at_idx ON audit.deliveries USING btree (account, created_at);


--
-- Name: deliveries_account_mailbox_created_at_idx; Type: INDEX; Schema: audit; Owner: -
--

CREATE INDEX deliveries_account_mailbox_created_at_idx ON audit.deliveries USING btree (account, mailbox, created_at);


--
-- Name: deliveries_account_status_created_at_idx; Type: INDEX; Schema: audit; Owner: -
--

CREATE INDEX deliveries_account_status_created_at_idx ON audit.deliveries USING btree (account, status, created_at) WHERE (status <> 'succeeded'::text);


--
-- Name: deliveries_created_at_idx; Type: INDEX; Schema: audit; Owner: -
--

CREATE INDEX deliveries_created_at_idx ON audit.deliveries USING btree (created_at);


--
-- Name: deliveries_event_key_idx; Type: INDEX; Schema: audit; Owner: -
--

CREATE INDEX deliveries_event_key_idx ON audit.deliveries USING btree (event_key);


--
-- Name: deliveries_status_created_at_idx; Type: INDEX; Schema: audit; Owner: -
--

CREATE INDEX deliveries_status_created_at_idx ON audit.deliveries USING btree (status, created_at) WHERE (status <> 'succeeded'::text);


--
-- Name: deliveries_webhook_created_at_idx; Type: INDEX; Schema: audit; Owner: -
--

CREATE INDEX deliveries_webhook_created_at_idx ON audit.deliveries USING btree (webhook, created_at);


--
-- Name: deliveries_webhook_status_created_at_idx; Type: INDEX; Schema: audit; Owner: -
--

CREATE INDEX deliveries_webhook_status_created_at_idx ON audit.deliveries USING btree (webhook, status, created_at) WHERE (status <> 'succeeded'::text);


--
-- Name: documents_account_mailbox_received_at_idx; Type: INDEX; Schema: audit; Owner: -
--

CREATE INDEX documents_account_mailbox_received_at_idx ON audit.documents USING btree (account, mailbox, received_at);


--
-- Name: documents_account_received_at_idx; Type: INDEX; Schema: audit; Owner: -
--

CREATE INDEX documents_account_received_at_idx ON audit.documents USING btree (account, received_at);


--
-- Name: documents_account_sent_received_at_idx; Type: INDEX; Schema: audit; Owner: -
--

CREATE INDEX documents_account_sent_received_at_idx ON audit.documents USING btree (account, sent, received_at) WHERE (sent <> 1);


--
-- Name: documents_account_status_received_at_idx; Type: INDEX; Schema: audit; Owner: -
--

CREATE INDEX documents_account_status_received_at_idx ON audit.documents USING btree (account, status, received_at) WHERE (status <> 'processed'::text);


--
-- Name: documents_received_at_idx; Type: INDEX; Schema: audit; Owner: -
--

CREATE INDEX documents_received_at_idx ON audit.documents USING btree (received_at);


--
-- Name: documents_sent_received_at_idx; Type: INDEX; Schema: audit; Owner: -
--

CREATE INDEX documents_sent_received_at_idx ON audit.documents USING btree (sent, received_at) WHERE (sent <> 1);


--
-- Name: documents_status_received_at_idx; Type: INDEX; Schema: audit; Owner: -
--

CREATE INDEX documents_status_received_at_idx ON audit.documents USING btree (status, received_at) WHERE (status <> 'processed'::text);


--
-- Name: entries_account_at_idx; Type: INDEX; Schema: audit; Owner: -
--

CREATE INDEX entries_account_at_idx ON audit.entries USING btree (account, at);


--
-- Name: entries_account_at_idx1; Type: INDEX; Schema: audit; Owner: -
--

CREATE INDEX entries_account_at_idx1 ON audit.entries USING btree (account, at) WHERE (kind <> ALL (ARRAY['received'::text, 'delivered'::text]));


--
-- Name: entries_account_mailbox_at_idx; Type: INDEX; Schema: audit; Owner: -
--

CREATE INDEX entries_account_mailbox_at_idx ON audit.entries USING btree (account, mailbox, at);


--
-- Name: entries_at_idx; Type: INDEX; Schema: audit; Owner: -
--

CREATE INDEX entries_at_idx ON audit.entries USING btree (at);


--
-- Name: entries_at_idx1; Type: INDEX; Schema: audit; Owner: -
--

CREATE INDEX entries_at_idx1 ON audit.entries USING btree (at) WHERE (kind <> ALL (ARRAY['received'::text, 'delivered'::text]));


--
-- Name: entries_response_status_at_idx; Type: INDEX; Schema: audit; Owner: -
--

CREATE INDEX entries_response_status_at_idx ON audit.entries USING btree (response_status, at) WHERE (response_status <> 200);


--
-- Name: entries_webhook_at_idx; Type: INDEX; Schema: audit; Owner: -
--

CREATE INDEX entries_webhook_at_idx ON audit.entries USING btree (webhook, at) WHERE (webhook IS NOT NULL);


--
-- Name: events_accepted_at_idx; Type: INDEX; Schema: audit; Owner: -
--

CREATE INDEX events_accepted_at_idx ON audit.events USING btree (accepted_at);


--
-- Name: events_account_accepted_at_idx; Type: INDEX; Schema: audit; Owner: -
--

CREATE INDEX events_account_accepted_at_idx ON audit.events USING btree (account, accepted_at);


--
-- Name: events_document_mailbox_account_standing_occurred_at_idx; Type: INDEX; Schema: audit; Owner: -
--

CREATE INDEX events_document_mailbox_account_standing_occurred_at_idx ON audit.events USING btree (document, mailbox, account, standing, occurred_at) WHERE (document IS NOT NULL);


--
-- Name: events_id_idx; Type: INDEX; Schema: audit; Owner: -
--

CREATE INDEX events_id_idx ON audit.events USING btree (id);


--
-- Name: rejections_about_idx; Type: INDEX; Schema: audit; Owner: -
--

CREATE INDEX rejections_about_idx ON audit.rejections USING btree (about) WHERE (about IS NOT NULL);


--
-- Name: rejections_account_at_idx; Type: INDEX; Schema: audit; Owner: -
--

CREATE INDEX rejections_account_at_idx ON audit.rejections USING btree (account, at);


--
-- Name: rejections_at_idx; Type: INDEX; Schema: audit; Owner: -
--

CREATE INDEX rejections_at_idx ON audit.rejections USING btree (at);


--
-- Name: replays_id_idx; Type: INDEX; Schema: audit; Owner: -
--

CREATE INDEX replays_id_idx ON audit.replays USING btree (id) WHERE (status = 'running'::text);


--
-- Name: exhausted_at_idx; Type: INDEX; Schema: delivery; Owner: -
--

CREATE INDEX exhausted_at_idx ON delivery.exhausted USING btree (at);


--
-- Name: exhausted_webhook_seq_idx; Type: INDEX; Schema: delivery; Owner: -
--

CREATE INDEX exhausted_webhook_seq_idx ON delivery.exhausted USING btree (webhook, seq);


--
-- Name: queue_cancelled; Type: INDEX; Schema: delivery; Owner: -
--

CREATE INDEX queue_cancelled ON delivery.queue USING btree (webhook) WHERE (cancelled_by IS NOT NULL);


--
-- Name: queue_due; Type: INDEX; Schema: delivery; Owner: -
--

CREATE INDEX queue_due ON delivery.queue USING btree (webhook, due_at, seq) WHERE ((NOT held) AND (order_key IS NULL));


--
-- Name: queue_lanes; Type: INDEX; Schema: delivery; Owner: -
--

CREATE INDEX queue_lanes ON delivery.queue USING btree (webhook, held, mailbox);


--
-- Name: queue_leases; Type: INDEX; Schema: delivery; Owner: -
--

CREATE INDEX queue_leases ON delivery.queue USING btree (owner) WHERE (owner IS NOT NULL);


--
-- Name: queue_order; Type: INDEX; Schema: delivery; Owner: -
--

CREATE INDEX queue_order ON delivery.queue USING btree (webhook, order_key, seq) WHERE (order_key IS NOT NULL);


--
-- Name: rows_owner_added_by_idx; Type: INDEX; Schema: flows; Owner: -
--

CREATE INDEX rows_owner_added_by_idx ON flows.rows USING btree (owner, added_by);


--
-- Name: rows_owner_key_idx; Type: INDEX; Schema: flows; Owner: -
--

CREATE INDEX rows_owner_key_idx ON flows.rows USING btree (owner, key) WHERE (key IS NOT NULL);


--
-- Name: runs_flow_seq_idx; Type: INDEX; Schema: flows; Owner: -
--

CREATE INDEX runs_flow_seq_idx ON flows.runs USING btree (flow, seq);


--
-- Name: runs_flow_status_seq_idx; Type: INDEX; Schema: flows; Owner: -
--

CREATE INDEX runs_flow_status_seq_idx ON flows.runs USING btree (flow, status, seq) WHERE (status <> 'succeeded'::text);


--
-- Name: runs_flow_turn_idx; Type: INDEX; Schema: flows; Owner: -
--

CREATE INDEX runs_flow_turn_idx ON flows.runs USING btree (flow, turn) WHERE (status = 'queued'::text);


--
-- Name: streams_kind_account_seq_idx; Type: INDEX; Schema: flows; Owner: -
--

CREATE INDEX streams_kind_account_seq_idx ON flows.streams USING btree (kind, account, seq);


--
-- Name: streams_seq_idx; Type: INDEX; Schema: flows; Owner: -
--

CREATE INDEX streams_seq_idx ON flows.streams USING btree (seq) WHERE (published < version);


--
-- Name: notices_account_recipient_sent_at_idx; Type: INDEX; Schema: notifier; Owner: -
--

CREATE INDEX notices_account_recipient_sent_at_idx ON notifier.notices USING btree (account, recipient, sent_at) WHERE (sent_at IS NOT NULL);


--
-- Name: notices_account_recipient_seq_idx; Type: INDEX; Schema: notifier; Owner: -
--

CREATE INDEX notices_account_recipient_seq_idx ON notifier.notices USING btree (account, recipient, seq) WHERE (sent_at IS NULL);


--
-- Name: streams_kind_account_seq_idx; Type: INDEX; Schema: registry; Owner: -
--

CREATE INDEX streams_kind_account_seq_idx ON registry.streams USING btree (kind, account, seq);


--
-- Name: streams_seq_idx; Type: INDEX; Schema: registry; Owner: -
--

CREATE INDEX streams_seq_idx ON registry.streams USING btree (seq) WHERE (published < version);


--
-- Name: claims_channel_at_idx; Type: INDEX; Schema: renderer; Owner: -
--

CREATE INDEX claims_channel_at_idx ON renderer.claims USING btree (channel, at);


--
-- Name: events events_stream_fkey; Type: FK CONSTRAINT; Schema: flows; Owner: -
--

ALTER TABLE ONLY flows.events
    ADD CONSTRAINT events_stream_fkey FOREIGN KEY (stream) REFERENCES flows.streams(seq);


--
-- Name: events events_stream_fkey; Type: FK CONSTRAINT; Schema: registry; Owner: -
--

ALTER TABLE ONLY registry.events
    ADD CONSTRAINT events_stream_fkey FOREIGN KEY (stream) REFERENCES registry.streams(seq);


--
-- PostgreSQL database dump complete
--


