"""Runs moto on loopback, with every request's signature checked, and prints its address and a key.

The tests make and read queues and buckets with Amazon's own client, by posting {service, call, args} to a second port.
"""

import base64
import json
import logging
from http.server import BaseHTTPRequestHandler, HTTPServer

import boto3
from moto import settings
from moto.server import ThreadedMotoServer

logging.getLogger("werkzeug").setLevel(logging.ERROR)
moto = ThreadedMotoServer(ip_address="127.0.0.1", port=0, verbose=False)
moto.start()
url = "http://127.0.0.1:%d" % moto.get_host_and_port()[1]


def client(service, key):
    return boto3.client(
        service,
        endpoint_url=url,
        region_name="us-east-1",
        aws_access_key_id=key["AccessKeyId"],
        aws_secret_access_key=key["SecretAccessKey"],
    )


iam = client("iam", {"AccessKeyId": "unchecked", "SecretAccessKey": "unchecked"})
iam.create_user(UserName="tests")
everything = {"Version": "2012-10-17", "Statement": [{"Effect": "Allow", "Action": "*", "Resource": "*"}]}
iam.put_user_policy(UserName="tests", PolicyName="all", PolicyDocument=json.dumps(everything))
key = iam.create_access_key(UserName="tests")["AccessKey"]
settings.INITIAL_NO_AUTH_ACTION_COUNT = 0
clients = {service: client(service, key) for service in ("sqs", "s3")}


def plain(value):
    return base64.b64encode(value.read()).decode() if hasattr(value, "read") else str(value)


class Calls(BaseHTTPRequestHandler):
    def do_POST(self):
        asked = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        try:
            status, answer = 200, getattr(clients[asked["service"]], asked["call"])(**asked["args"])
        except Exception as error:
            status, answer = 500, repr(error)
        self.send_response(status)
        self.end_headers()
        self.wfile.write(json.dumps(answer, default=plain).encode())

    def log_message(self, *_):
        pass


calls = HTTPServer(("127.0.0.1", 0), Calls)
ready = {
    "url": url,
    "calls": "http://127.0.0.1:%d" % calls.server_port,
    "key": {"accessKeyId": key["AccessKeyId"], "secretAccessKey": key["SecretAccessKey"]},
}
print("ready", json.dumps(ready), flush=True)
calls.serve_forever()
