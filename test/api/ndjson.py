"""Teaches schemathesis the one media type of the API that it cannot write."""

import json

import schemathesis


@schemathesis.serializer("application/x-ndjson")
def ndjson(_context, value):
    if isinstance(value, str):
        return value.encode(errors="replace")
    items = value if isinstance(value, list) else [value]
    return "\n".join(json.dumps(item, default=repr) for item in items).encode()
