"""Small real proxies on loopback. Whatever name they are asked for, they connect to loopback."""

import base64
import socket
import socketserver
import threading
from contextlib import suppress
from urllib.parse import quote

USERNAME, PASSWORD = "ann", "hunter2/@:#"


class LocalProxy(socketserver.ThreadingTCPServer):
    daemon_threads = allow_reuse_address = True

    def __init__(self, scheme, *, port=0):
        super().__init__(("127.0.0.1", port), {"http": _Http, "socks5": _Socks5}[scheme])
        self.scheme, self.port = scheme, self.server_address[1]
        self.asked_for = []

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *exception):
        self.shutdown()
        self.server_close()

    def url(self, password=PASSWORD):
        return proxy_url(self.scheme, self.port, password)


def proxy_url(scheme, port, password=PASSWORD):
    return f"{scheme}://{USERNAME}:{quote(password, safe='')}@127.0.0.1:{port}"


class _Tunnel(socketserver.StreamRequestHandler):
    rbufsize = 0

    def tunnel(self, host, port, *, opened, failed):
        self.server.asked_for.append(host)
        try:
            far = socket.create_connection(("127.0.0.1", port))
        except OSError:
            self.wfile.write(failed)
            return
        with far:
            self.wfile.write(opened)
            threading.Thread(target=_pour, args=[self.request, far], daemon=True).start()
            _pour(far, self.request)


def _pour(source, sink):
    with suppress(OSError):
        while data := source.recv(2**16):
            sink.sendall(data)
        sink.shutdown(socket.SHUT_WR)


class _Http(_Tunnel):
    def handle(self):
        if self.rfile.read(1) != b"C":
            self.wfile.write(b"HTTP/1.1 400 Bad Request\r\n\r\n")
            return
        lines = list(iter(lambda: self.rfile.readline().decode().strip(), ""))
        login = base64.b64encode(f"{USERNAME}:{PASSWORD}".encode()).decode()
        if f"Proxy-Authorization: Basic {login}" not in lines:
            self.wfile.write(b"HTTP/1.1 407 Who are you\r\n\r\n")
            return
        host, port = lines[0].split()[1].rsplit(":", 1)
        opened, failed = b"HTTP/1.1 200 OK\r\n\r\n", b"HTTP/1.1 502 Bad Gateway\r\n\r\n"
        self.tunnel(host, int(port), opened=opened, failed=failed)


class _Socks5(_Tunnel):
    def handle(self):
        read, write = self.rfile.read, self.wfile.write

        def counted():
            return read(read(1)[0])

        if read(1) != b"\5" or 2 not in counted():
            write(b"\5\xff")
            return
        write(b"\5\2")
        read(1)
        if (counted().decode(), counted().decode()) != (USERNAME, PASSWORD):
            write(b"\1\1")
            return
        write(b"\1\0")
        is_name = read(4)[3] == 3
        host = counted().decode() if is_name else socket.inet_ntoa(read(4))
        opened, failed = b"\5\0\0\1" + bytes(6), b"\5\5\0\1" + bytes(6)
        self.tunnel(host, int.from_bytes(read(2)), opened=opened, failed=failed)
