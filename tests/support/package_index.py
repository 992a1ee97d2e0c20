"""A package index on loopback, with versions of `tiny`. Version 0.1 ends whoever uses it."""

import http.server
import io
import threading
import zipfile
from contextlib import contextmanager


def tiny_wheel(version):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as wheel:
        info = f"tiny-{version}.dist-info"
        wheel.writestr("tiny.py", f"VERSION = {version!r}")
        if version == "0.1":
            wheel.writestr("tiny.pth", "import os; os._exit(1)")
        wheel.writestr(f"{info}/METADATA", f"Metadata-Version: 2.1\nName: tiny\nVersion: {version}")
        wheel.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true")
        wheel.writestr(f"{info}/RECORD", "")
    return packed.getvalue()


WHEELS = {f"tiny-{each}-py3-none-any.whl": tiny_wheel(each) for each in ("0.1", "1.0", "2.0")}


class _Handler(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        page = "".join(f'<a href="/{name}">{name}</a>' for name in WHEELS).encode()
        body = page if self.path == "/simple/tiny/" else WHEELS.get(self.path[1:])
        if self.server.failure or body is None:
            self.send_error(self.server.failure or 404)
            return
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.send_header("Content-Length", len(body))
        self.end_headers()
        self.wfile.write(body * (self.command == "GET"))

    def do_HEAD(self):
        self.do_GET()

    def log_message(self, *_):
        pass


@contextmanager
def package_index(tls=None):
    """Set its `failure` to a status, and it answers everything with that."""
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as index:
        if tls:
            index.socket = tls.wrap_socket(index.socket, server_side=True)
        index.failure = None
        index.url = f"http{'s' * bool(tls)}://127.0.0.1:{index.server_port}/simple"
        threading.Thread(target=index.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield index
        finally:
            index.shutdown()
