"""A model provider on loopback that follows a script."""

import json
import ssl
import sys
import threading
import time
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Request:
    path: str
    headers: dict
    body: dict
    time: float
    port: int  # the client's


@dataclass
class Response:
    body: str | dict = ""
    status: int = 200
    headers: dict = field(default_factory=dict)
    then: str = "end"  # or "cut" the connection, "stall" for ever, or "dribble" keep-alives for ever


STALL = Response(status=0, then="stall")


def chat(text, finish="stop", **message):
    choice = {"index": 0, "message": {"role": "assistant", "content": text, **message}, "finish_reason": finish}
    return Response({"choices": [choice], "usage": {"prompt_tokens": 100, "completion_tokens": 20}})


def events(*documents):
    return "".join(f"data: {json.dumps(document)}\n\n" for document in documents)


def chat_stream(text, finish="stop", then="end"):
    body = events(*({"choices": [{"delta": {"content": text[at : at + 5]}}]} for at in range(0, len(text), 5)))
    if finish:
        usage = {"choices": [], "usage": {"prompt_tokens": 100, "completion_tokens": 20}}
        body += events({"choices": [{"delta": {}, "finish_reason": finish}]}, usage) + "data: [DONE]\n\n"
    return Response(body, then=then)


def error(status, headers=None, **members):
    return Response({"error": members}, status, headers or {})


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *arguments):
        pass

    def chunk(self, text):
        self.wfile.write(b"%x\r\n%s\r\n" % (len(text.encode()), text.encode()))

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        headers = {name.lower(): value for name, value in self.headers.items()}
        request = Request(self.path, headers, body, time.monotonic(), self.client_address[1])
        self.server.requests.append(request)
        response = self.server.respond(request)
        if response.status:
            self.send_response(response.status)
            for name, value in {**response.headers, "Transfer-Encoding": "chunked"}.items():
                self.send_header(name, value)
            self.end_headers()
        if response.body:
            self.chunk(response.body if isinstance(response.body, str) else json.dumps(response.body))
        self.server.asked.set()
        if response.then == "end":
            self.chunk("")
        while response.then in ("stall", "dribble") and not self.server.closing.wait(0.01):
            if response.then == "dribble":
                self.chunk(": keep-alive\n\n")
        self.close_connection = response.then != "end"


class ScriptedServer(ThreadingHTTPServer):
    """Gives the responses in turn and then the last again and again; one may be a function of the request."""

    request_queue_size = 64

    def __init__(self, *script, certificate=None):
        super().__init__(("127.0.0.1", 0), Handler)
        self.script, self.requests = script, []
        self.asked, self.closing = threading.Event(), threading.Event()
        self.url = f"{'https' if certificate else 'http'}://127.0.0.1:{self.server_port}"
        if certificate:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(certificate)
            self.socket = context.wrap_socket(self.socket, server_side=True)

    def respond(self, request):
        step = self.script[min(len(self.requests), len(self.script)) - 1]
        return step(request) if callable(step) else step

    def handle_error(self, request, client_address):
        """A client that hangs up is what many of the scripts are for."""
        if not isinstance(sys.exc_info()[1], OSError):
            super().handle_error(request, client_address)

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.005,), daemon=True).start()
        return self

    def __exit__(self, *exception):
        self.closing.set()
        self.shutdown()
        self.server_close()
