"""A page's side of a real connection, with no browser. It only ever reaches the tests' own server, on loopback."""

import json
import secrets
import select
from http.client import HTTPConnection
from urllib.parse import urlsplit

import msgspec
import websocket
from PySide6.QtWidgets import QApplication

from tests.executable.desktop import until
from tests.phones.parlour import Reader


def pumping(condition, what):
    """Let the window work until something is so."""
    return until(lambda: QApplication.processEvents() or condition(), what, pause=0.001)


def fetch(address, path="", method="GET", body=None, **headers):
    """The status, the body and the headers. A path that begins with a slash doesn't get the code."""
    where = urlsplit(address)
    assert where.hostname == "127.0.0.1"
    connection = HTTPConnection(where.netloc, timeout=30)
    try:
        connection.request(method, path if path.startswith("/") else where.path + path, body, headers)
        pumping(lambda: select.select([connection.sock], [], [], 0)[0], "a reply")
        reply = connection.getresponse()
        return reply.status, reply.read(), reply.headers
    finally:
        connection.close()


class Handset(Reader):
    def __init__(self, address, key=None, hello=True, **options):
        where = urlsplit(address)
        assert where.hostname == "127.0.0.1"
        self.key, self.state, self.sent, self.is_open = key or secrets.token_hex(16), {}, [], True
        self.socket = websocket.WebSocket()
        self.socket.connect(f"ws://{where.netloc}{where.path}live", http_no_proxy=["*"], timeout=30, **options)
        if hello:
            self.say({"type": "Hello", "key": self.key})
            self.wait(lambda: "ask" in self.state)

    def say(self, message):
        self.socket.send(message if isinstance(message, str) else msgspec.json.encode(message).decode())

    def read(self):
        while self.is_open and select.select([self.socket.sock], [], [], 0)[0]:
            try:
                kind, frame = self.socket.recv_data(control_frame=True)
            except (websocket.WebSocketConnectionClosedException, ConnectionError):
                kind = websocket.ABNF.OPCODE_CLOSE
            if kind == websocket.ABNF.OPCODE_TEXT:
                self.sent.append(frame.decode())
                self.state |= json.loads(frame)
            self.is_open = kind != websocket.ABNF.OPCODE_CLOSE

    def wait(self, condition):
        return pumping(lambda: self.read() or condition(), "the page to change")

    def shows(self, headline):
        self.wait(lambda: self.headline.startswith(headline))

    def tap(self, path, *whom, number=None):
        self.say(tap := self.message(path, *whom, number=number))
        self.wait(lambda: self.ask.get("offer") != tap.offer)

    def close(self):
        self.socket.shutdown()
