import {
  defaultTextMapGetter,
  defaultTextMapSetter,
  ROOT_CONTEXT,
  SpanKind,
  SpanStatusCode,
  trace,
  type Tracer,
} from '@opentelemetry/api';
import { W3CTraceContextPropagator } from '@opentelemetry/core';
import { OTLPTraceExporter } from '@opentelemetry/exporter-trace-otlp-http';
import { detectResources, envDetector, resourceFromAttributes } from '@opentelemetry/resources';
import { BasicTracerProvider, BatchSpanProcessor } from '@opentelemetry/sdk-trace-base';
import { type Span, type Stage, Tracing } from './tracing.js';

const KINDS: Record<Stage, SpanKind> = {
  accept: SpanKind.SERVER,
  render: SpanKind.CONSUMER,
  attempt: SpanKind.CLIENT,
};

/** Sends a span for each stage to the collector that the standard OTEL_ variables name. */
export class ExportedTracing extends Tracing {
  private readonly propagator = new W3CTraceContextPropagator();
  private readonly provider: BasicTracerProvider;
  private readonly tracer: Tracer;

  constructor(serviceName: string) {
    super();
    this.provider = new BasicTracerProvider({
      resource: resourceFromAttributes({ 'service.name': serviceName }).merge(
        detectResources({ detectors: [envDetector] }),
      ),
      spanProcessors: [new BatchSpanProcessor(new OTLPTraceExporter())],
    });
    this.tracer = this.provider.getTracer('hookyard');
  }

  override start(stage: Stage, parent: string | undefined): Span {
    const context = this.propagator.extract(ROOT_CONTEXT, { traceparent: parent }, defaultTextMapGetter);
    const span = this.tracer.startSpan(stage, { kind: KINDS[stage] }, context);
    const carrier: { traceparent?: string } = {};
    this.propagator.inject(trace.setSpan(context, span), carrier, defaultTextMapSetter);
    return {
      traceparent: carrier.traceparent,
      end(facts = {}, error): void {
        if (error) span.setStatus({ code: SpanStatusCode.ERROR, message: error });
        span.setAttributes(facts).end();
      },
    };
  }

  /** A collector that is away must not fail the stop. */
  override close(): Promise<void> {
    return this.provider.shutdown().catch(() => undefined);
  }
}
