"""A line to a loopback server that can be slowed, cut and mended: a proxy, on loopback too."""

import contextlib
import socket
import threading
import time
from urllib.parse import urlsplit


class Line(contextlib.AbstractContextManager["Line"]):
    def __init__(self, server_url: str) -> None:
        self.bytes_a_second: int | None = None  # toward the server
        self._server_port, self._is_cut = urlsplit(server_url).port, False
        self._ends: list[socket.socket] = []
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        threading.Thread(target=self._accept, daemon=True).start()

    def cut(self) -> None:
        self._is_cut = True
        while self._ends:
            _hang_up(self._ends.pop())

    def mend(self, server_url: str = "") -> None:
        """Let connections through again, perhaps to another server."""
        self._server_port, self._is_cut = urlsplit(server_url).port or self._server_port, False

    def __exit__(self, *_: object) -> None:
        self.cut()
        _hang_up(self._listener)

    def _accept(self) -> None:
        with contextlib.suppress(OSError):
            while True:
                near, _ = self._listener.accept()
                if self._is_cut:
                    _hang_up(near)
                    continue
                far = socket.create_connection(("127.0.0.1", self._server_port or 0))
                self._ends += [near, far]
                for arguments in ((near, far, True), (far, near, False)):
                    threading.Thread(target=self._pass_on, args=arguments, daemon=True).start()

    def _pass_on(self, source: socket.socket, sink: socket.socket, is_slowed: bool) -> None:
        with contextlib.suppress(OSError):
            while data := source.recv(16_384):
                if is_slowed and (speed := self.bytes_a_second):
                    time.sleep(len(data) / speed)
                sink.sendall(data)
        _hang_up(sink)


def _hang_up(end: socket.socket) -> None:
    with contextlib.suppress(OSError):
        end.shutdown(socket.SHUT_RDWR)
    end.close()
