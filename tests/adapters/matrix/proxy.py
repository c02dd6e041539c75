"""Stands between the bot and Synapse, on loopback: records requests and spoils chosen ones."""

import contextlib
import json
import threading
from dataclasses import dataclass, field
from http.client import HTTPConnection, HTTPException
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from time import monotonic
from urllib.parse import unquote


@dataclass
class Fault:
    """`hits` holds the time of each request that it has struck."""

    path_part: str
    how: int | str
    times: float
    body: dict
    hits: list = field(default_factory=list)
    lifted: threading.Event = field(default_factory=threading.Event)

    def lift(self):
        self.lifted.set()

    def strikes(self, path):
        return self.path_part in path and len(self.hits) < self.times and not self.lifted.is_set()


class Proxy:
    def __init__(self, synapse):
        self.target = synapse.url.removeprefix("http://")
        self.paths = []
        self._faults = []
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.socket.listen(256)
        self._server.proxy = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.lift_all()
        self._server.shutdown()
        self._server.server_close()

    def fail(self, path_part, how, *, times=float("inf"), **body):
        """`how` is an HTTP status, "hang" (no answer until lifted, then cut off) or "lose" (done, never answered)."""
        self._faults.append(Fault(path_part, how, times, body))
        return self._faults[-1]

    def lift_all(self):
        for fault in self._faults:
            fault.lift()

    def count(self, path_part):
        return sum(path_part in path for path in self.paths)

    def fault_for(self, path):
        self.paths.append(path)
        fault = next((fault for fault in self._faults if fault.strikes(path)), None)
        if fault:
            fault.hits.append(monotonic())
        return fault


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        with contextlib.suppress(OSError, HTTPException):  # Either side may be killed in mid-call.
            super().handle()

    def do_GET(self):
        request = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        fault = self.server.proxy.fault_for(unquote(self.path))
        if not fault:
            self._answer(*self._forward(request))
        elif isinstance(fault.how, int):
            self._answer(fault.how, "application/json", json.dumps(fault.body).encode())
        else:
            self.close_connection = True
            self._forward(request) if fault.how == "lose" else fault.lifted.wait()

    do_PUT = do_POST = do_GET

    def _forward(self, request):
        with contextlib.closing(HTTPConnection(self.server.proxy.target)) as synapse:
            synapse.request(self.command, self.path, request, dict(self.headers))
            response = synapse.getresponse()
            return response.status, response.getheader("Content-Type"), response.read()

    def _answer(self, status, content_type, body):
        self.send_response(status)
        self.send_header("Content-Type", content_type)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *args):
        pass
