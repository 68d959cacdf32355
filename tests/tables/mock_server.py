"""A loopback HTTP server that records its requests, and fails those that a test chooses."""

import threading
from contextlib import contextmanager
from dataclasses import dataclass, field
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, unquote, urlsplit


@dataclass
class Request:
    method: str
    target: str
    headers: Message
    body: bytes

    @property
    def path(self):
        return unquote(urlsplit(self.target).path)

    @property
    def query(self):
        return dict(parse_qsl(urlsplit(self.target).query, keep_blank_values=True))


@dataclass
class Reply:
    status: int = 200
    body: bytes = b""
    headers: dict = field(default_factory=dict)
    is_cut_short: bool = False


class MockServer:
    def __init__(self):
        self.url = None
        self.requests = []
        self._faults = []
        self._lock = threading.Lock()

    def answer(self, request):
        raise NotImplementedError

    def interfere(self, matches, answer, times=1):
        """Has `answer` serve the next requests that match. If it gives None, the line goes dead."""
        self._faults.append([matches, answer, times])

    def lose_reply(self, request):
        self.answer(request)

    def cut_short(self, request):
        reply = self.answer(request)
        reply.is_cut_short = True
        return reply

    def _handle(self, request):
        with self._lock:
            self.requests.append(request)
            for fault in self._faults:
                matches, answer, times = fault
                if times > 0 and matches(request):
                    fault[2] -= 1
                    return answer(request)
            return self.answer(request)

    @contextmanager
    def running(self):
        handle = self._handle

        class Handler(BaseHTTPRequestHandler):
            protocol_version = "HTTP/1.1"
            disable_nagle_algorithm = True

            def serve(self):
                body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
                reply = handle(Request(self.command, self.path, self.headers, body))
                self.close_connection = reply is None or reply.is_cut_short
                if reply is None:
                    return
                self.send_response(reply.status)
                for name, value in {"Content-Length": len(reply.body), **reply.headers}.items():
                    self.send_header(name, value)
                self.end_headers()
                if self.command != "HEAD":
                    self.wfile.write(reply.body[: -1 if reply.is_cut_short else None])

            do_GET = do_HEAD = do_PUT = do_POST = do_DELETE = serve  # noqa: N815

            def log_message(self, *arguments):
                pass

        class Server(ThreadingHTTPServer):
            request_queue_size = 128

        with Server(("127.0.0.1", 0), Handler) as server:
            self.url = f"http://127.0.0.1:{server.server_port}"
            thread = threading.Thread(target=server.serve_forever, args=(0.01,))
            thread.start()
            try:
                yield self
            finally:
                server.shutdown()
                thread.join()
