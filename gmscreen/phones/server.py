"""The web server, in a thread of its own. It knows nothing of the game, and passes on only what it is handed."""

import asyncio
import logging
import secrets
import socket
from collections.abc import Awaitable, Callable, Mapping, Sequence
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, field
from hashlib import sha256
from itertools import count
from threading import Thread
from typing import NamedTuple, Protocol

import msgspec
from aiohttp import WSCloseCode, WSMsgType, web

from gmscreen.phones import addresses, limits, page_files
from gmscreen.phones.messages import Hello, Ping, Tap

_FROM_PAGE = msgspec.json.Decoder(Hello | Ping | Tap)
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self' ws://{host}; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_HEARTBEAT = 10
_PICTURES_KEPT = 40
_LOG = logging.Logger("phones", logging.CRITICAL)
"""What a visitor gets wrong is answered, and is no news for the GM."""


class Listener(Protocol):
    """Called in the server's thread."""

    def arrived(self, page: int, phone: str) -> None: ...

    def tapped(self, page: int, tap: Tap) -> None: ...

    def left(self, page: int) -> None: ...

    def picture(self, name: str) -> "Future[bytes]": ...


class Update(NamedTuple):
    page: int
    parts: Mapping[str, bytes]
    """Those that have changed, each as JSON."""
    pictures: frozenset[str]
    """All that it may now fetch."""


@dataclass
class _Page:
    socket: web.WebSocketResponse
    phone: str = ""
    pictures: frozenset[str] = frozenset()
    unsent: dict[str, bytes] = field(default_factory=dict)
    """A slow phone skips to the latest of each part, and so nothing piles up for it."""
    has_news: asyncio.Event = field(default_factory=asyncio.Event)


class Server:
    def __init__(self, listening: socket.socket, code: str, listener: Listener) -> None:
        self._listening, self._code, self._listener = listening, code, listener
        self._files = page_files.read()
        self._pages: dict[int, _Page] = {}
        self._numbers = count(1)
        self._sockets: dict[asyncio.BaseTransport, str] = {}
        self._strangers: set[asyncio.BaseTransport] = set()
        self._allowances: dict[str, limits.Allowance] = {}
        self._pictures: dict[str, asyncio.Future[bytes]] = {}
        self._loop = asyncio.new_event_loop()
        self._stopping: asyncio.Future[bool] = self._loop.create_future()
        self._thread = Thread(target=self._run, name="phones", daemon=True)
        self._thread.start()

    def send(self, updates: Sequence[Update]) -> None:
        self._loop.call_soon_threadsafe(self._queue, updates)

    def stop(self, for_good: bool) -> None:
        """Nothing listens once this returns. Unless it is `for_good`, the pages keep trying to come back."""
        self._loop.call_soon_threadsafe(self._stopping.set_result, for_good)
        self._thread.join()

    def _run(self) -> None:
        with self._listening, asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve())

    async def _serve(self) -> None:
        app = web.Application(middlewares=[self._guard], client_max_size=limits.LONGEST_MESSAGE)
        app.on_response_prepare.append(_add_headers)
        app.router.add_get("/{code}", self._to_the_page)
        app.router.add_get("/{code}/live", self._live)
        app.router.add_get("/{code}/picture/{phone}/{name}", self._picture)
        app.router.add_get("/{code}/{name:[^/]*}", self._file)
        sizes = dict.fromkeys(("max_line_size", "max_field_size"), limits.LONGEST_HEADER)
        runner = web.AppRunner(app, access_log=None, logger=_LOG, keepalive_timeout=15, shutdown_timeout=0.05, **sizes)  # type: ignore[arg-type]
        await runner.setup()
        assert runner.server is not None
        accepting = asyncio.create_task(self._accept(runner.server))
        for_good = await self._stopping
        accepting.cancel()
        with suppress(TimeoutError):
            async with asyncio.timeout(0.1):
                told = (page.socket.send_str('{"ended":true}') for page in self._pages.values() if for_good)
                await asyncio.gather(*told, return_exceptions=True)
        for transport in self._sockets:
            _drop(transport)
        await runner.cleanup()

    async def _accept(self, protocol: Callable[[], asyncio.Protocol]) -> None:
        """Sockets are counted here, as aiohttp takes any number."""
        self._listening.setblocking(False)
        while True:
            try:
                taken, (address, *_) = await self._loop.sock_accept(self._listening)
            except OSError:
                await asyncio.sleep(0.1)
                continue
            self._sockets = {each: whose for each, whose in self._sockets.items() if not each.is_closing()}
            theirs = sum(whose == address for whose in self._sockets.values())
            if len(self._sockets) >= limits.MOST_SOCKETS or theirs >= limits.MOST_FROM_ONE:
                taken.close()
                continue
            with suppress(OSError):
                transport, _ = await self._loop.connect_accepted_socket(protocol, taken)
                self._sockets[transport] = address
                self._strangers.add(transport)
                self._loop.call_later(limits.PATIENCE, self._drop_stranger, transport)

    def _drop_stranger(self, transport: asyncio.BaseTransport) -> None:
        if transport in self._strangers:
            self._strangers.remove(transport)
            _drop(transport)

    @web.middleware
    async def _guard(
        self, request: web.Request, handler: Callable[[web.Request], Awaitable[web.StreamResponse]]
    ) -> web.StreamResponse:
        host = _host(request)
        code = request.path.removeprefix("/").partition("/")[0].lower().encode(errors="replace")
        is_invited = secrets.compare_digest(code, self._code.encode())
        if len(self._allowances) > limits.MOST_SOCKETS:
            self._allowances.clear()
        allowance = self._allowances.setdefault(request.remote or "", limits.for_requests())
        if not allowance.take(1 if is_invited else limits.WRONG_CODE):
            return _nothing(429)
        if not is_invited:
            return _nothing(404)
        if request.headers.get("Host") != host or request.headers.get("Origin", origin := f"http://{host}") != origin:
            return _nothing(403)
        if request.body_exists:
            return _nothing(413)
        self._strangers.discard(request.transport)
        return await handler(request)

    async def _to_the_page(self, request: web.Request) -> web.Response:
        raise web.HTTPFound(f"/{self._code}/")

    async def _file(self, request: web.Request) -> web.Response:
        if not (found := self._files.get(request.match_info["name"])):
            return _nothing(404)
        return web.Response(body=found[0], content_type=found[1], charset="utf-8")

    async def _picture(self, request: web.Request) -> web.Response:
        phone, name = request.match_info["phone"], request.match_info["name"]
        if not any(page.phone == phone and name in page.pictures for page in self._pages.values()):
            return _nothing(404)
        self._pictures[name] = made = self._pictures.pop(name, None) or asyncio.wrap_future(
            self._listener.picture(name)
        )
        if len(self._pictures) > _PICTURES_KEPT:
            del self._pictures[next(iter(self._pictures))]
        if not (image := await asyncio.shield(made)):
            self._pictures.pop(name, None)
            return _nothing(404)
        return web.Response(body=image, content_type="image/png" if image.startswith(b"\x89PNG") else "image/jpeg")

    async def _live(self, request: web.Request) -> web.StreamResponse:
        if "Origin" not in request.headers:
            return _nothing(403)
        if len(self._pages) >= limits.MOST_PAGES:
            return _nothing(503)
        live = web.WebSocketResponse(
            timeout=1, heartbeat=_HEARTBEAT, compress=False, max_msg_size=limits.LONGEST_MESSAGE
        )
        number = next(self._numbers)
        self._pages[number] = page = _Page(live)
        writing = asyncio.create_task(_write(page))
        try:
            await live.prepare(request)
            with suppress(TimeoutError, msgspec.DecodeError, UnicodeError):
                await self._hear(number, page)
        finally:
            writing.cancel()
            del self._pages[number]
            if page.phone:
                self._listener.left(number)
        await live.close(code=WSCloseCode.POLICY_VIOLATION)
        return live

    async def _hear(self, number: int, page: _Page) -> None:
        """Until it leaves, or says anything that the page never would."""
        allowance = limits.for_messages()
        while True:
            async with asyncio.timeout(None if page.phone else limits.PATIENCE):
                message = await page.socket.receive()
            if message.type is not WSMsgType.TEXT or not allowance.take():
                return
            said = _FROM_PAGE.decode(message.data)
            if isinstance(said, Hello) == bool(page.phone):
                return
            if isinstance(said, Hello):
                page.phone = sha256(said.key.encode()).hexdigest()[:32]
                page.unsent["phone"] = msgspec.json.encode(page.phone)
                self._listener.arrived(number, page.phone)
            elif isinstance(said, Tap):
                self._listener.tapped(number, said)
            else:
                page.has_news.set()

    def _queue(self, updates: Sequence[Update]) -> None:
        for update in updates:
            if page := self._pages.get(update.page):
                page.pictures = update.pictures
                page.unsent |= update.parts
                page.has_news.set()


async def _write(page: _Page) -> None:
    with suppress(ConnectionError):
        while await page.has_news.wait():
            page.has_news.clear()
            parts, page.unsent = {name: msgspec.Raw(json) for name, json in page.unsent.items()}, {}
            await page.socket.send_frame(msgspec.json.encode(parts), WSMsgType.TEXT)


def _drop(transport: asyncio.BaseTransport) -> None:
    if isinstance(transport, asyncio.WriteTransport):
        transport.abort()


def _host(request: web.Request) -> str:
    """The address that was really reached. A name is never taken, since anyone can point one here."""
    address, port, *_ = request.get_extra_info("sockname", ("", 0))
    return addresses.host(address, port)


def _nothing(status: int) -> web.Response:
    response = web.Response(status=status)
    response.force_close()
    return response


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.popall("Server", None)
    response.headers["Content-Security-Policy"] = _POLICY.format(host=_host(request))
    response.headers["Referrer-Policy"] = "no-referrer"
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Cross-Origin-Resource-Policy"] = "same-origin"
    response.headers["Cache-Control"] = "no-store"
