"""HTTP and WebSockets: the one file that knows the web framework."""

import asyncio
import json
from collections.abc import AsyncIterator
from contextlib import suppress
from pathlib import Path

from aiohttp import WSCloseCode, WSMsgType, web
from aiohttp.typedefs import Handler

import spades
from spades import presets

from .bots import Bot
from .frames import describe_rules, error_frame, table_summary
from .lobby import Lobby
from .room import Page, Room
from .table import RefusedError, Table, key_of

#: In bytes. A message past the first limit gets an error; past the second, its connection ends.
MAX_MESSAGE = 2048
MAX_READ = 64 * 1024
#: Seconds of silence before a connection is pinged, or closed if it has not said hello.
HEARTBEAT = 20.0
#: Seconds that a person may keep the others waiting, unless `--idle` says otherwise.
IDLE = 60.0

STATIC = Path(__file__).with_name("static")
HEADERS = {
    "Cache-Control": "no-cache",
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
LOBBY = web.AppKey("lobby", Lobby)
SOCKETS = web.AppKey("sockets", set[web.WebSocketResponse])


def make_app(folder: Path, bot: Bot, pace: float, idle: float = IDLE) -> web.Application:
    """Serve the tables saved in a folder. `pace` and `idle` are the command's options."""

    async def lobby(app: web.Application) -> AsyncIterator[None]:
        app[LOBBY] = Lobby(folder, bot, pace, idle)
        yield
        app[LOBBY].close()

    app = web.Application(middlewares=[_require_same_origin], client_max_size=MAX_READ)
    app[SOCKETS] = set()
    app.cleanup_ctx.append(lobby)
    app.on_response_prepare.append(_add_headers)
    app.on_shutdown.append(_close_sockets)
    app.router.add_get("/", _page)
    app.router.add_get("/presets", _presets)
    app.router.add_post("/tables", _open_table)
    app.router.add_post("/my-tables", _my_tables)
    app.router.add_get("/tables/{name}/rules", _rules)
    app.router.add_get("/tables/{name}/socket", _socket)
    app.router.add_get("/tables/{anything:.*}", _page)  # The page reports a wrong link.
    app.router.add_static("/static", STATIC)
    return app


@web.middleware
async def _require_same_origin(request: web.Request, handler: Handler) -> web.StreamResponse:
    """A browser lets any site open a WebSocket to any other, but says which site is asking."""
    origin = request.headers.get("Origin")
    if origin is not None and origin.partition("://")[2] != request.host:
        error = RefusedError("not_allowed", "only this server's own pages may use it")
        return web.json_response(error_frame(error), status=403)
    return await handler(request)


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(HEADERS)


async def _close_sockets(app: web.Application) -> None:
    closing = [socket.close(code=WSCloseCode.GOING_AWAY) for socket in app[SOCKETS]]
    with suppress(TimeoutError):
        await asyncio.wait_for(asyncio.gather(*closing), 1)


async def _page(request: web.Request) -> web.StreamResponse:
    return web.FileResponse(STATIC / "index.html")


async def _presets(request: web.Request) -> web.Response:
    return web.json_response({name: presets.get(name).to_dict() for name in presets.names()})


async def _rules(request: web.Request) -> web.Response:
    try:
        room = request.app[LOBBY].find(request.match_info["name"])
    except RefusedError as error:
        return web.json_response(error_frame(error), status=404)
    return web.json_response(describe_rules(room.table.state.rules))


async def _open_table(request: web.Request) -> web.Response:
    try:
        match _parsed(await request.read()):
            case {"token": token, "rules": options}:
                table = Table.open(spades.Rules.from_dict(options), key_of(token))
                name = await request.app[LOBBY].add(table)
                return web.json_response({"url": f"/tables/{name}"}, status=201)
        raise RefusedError("malformed", "send a JSON object with a token and rules")
    except (RefusedError, spades.SpadesError) as error:
        frame = error_frame(error)
        status = 503 if frame["reason"] in ("full", "not_saved") else 400
        return web.json_response(frame, status=status)


async def _my_tables(request: web.Request) -> web.Response:
    """This is a POST so that the token is in the body, since addresses end up in logs."""
    try:
        body = _parsed(await request.read())
        key = key_of(body.get("token") if isinstance(body, dict) else None)
    except RefusedError as error:
        return web.json_response(error_frame(error), status=400)
    return web.json_response(
        [
            table_summary(room.table, key) | {"url": f"/tables/{room.path.stem}"}
            for room in request.app[LOBBY].rooms_of(key)
        ]
    )


async def _socket(request: web.Request) -> web.StreamResponse:
    socket = web.WebSocketResponse(
        timeout=1, heartbeat=HEARTBEAT, max_msg_size=MAX_READ, compress=False
    )
    try:
        await socket.prepare(request)
    except ConnectionError:  # The page timed out, and is making a new connection.
        return web.Response()
    request.app[SOCKETS].add(socket)
    with suppress(ConnectionError, TimeoutError):
        try:
            key = await _receive_hello(socket)
            room = request.app[LOBBY].find(request.match_info["name"])
            with room.visit(key) as page:
                sending = asyncio.create_task(_send_frames(socket, room, page))
                try:
                    await _receive_messages(socket, room, page)
                finally:
                    sending.cancel()
        except RefusedError as error:
            await socket.send_json(error_frame(error))
            await socket.close(code=WSCloseCode.POLICY_VIOLATION)
        finally:
            request.app[SOCKETS].remove(socket)
    return socket


async def _receive_hello(socket: web.WebSocketResponse) -> str:
    """The token comes in a message, since addresses end up in logs."""
    async with asyncio.timeout(HEARTBEAT):
        message = await socket.receive()
    match _parsed(message.data) if message.type is WSMsgType.TEXT else None:
        case {"type": "hello", "token": token}:
            return key_of(token)
    raise RefusedError("malformed", "the first message must be a hello, with a token")


async def _receive_messages(socket: web.WebSocketResponse, room: Room, page: Page) -> None:
    async for message in socket:
        if message.type is WSMsgType.ERROR:
            return
        try:
            match request := _parsed(message.data):
                case {"type": "ping"}:  # A page's script cannot see the WebSocket's own pings.
                    await socket.send_json({"type": "pong"})
                case {"type": "rematch"}:
                    await room.rematch(page.key)
                case _:
                    await room.handle(page.key, request)
                    continue
        except (RefusedError, spades.SpadesError) as error:
            await socket.send_json(error_frame(error))
        await asyncio.sleep(0.01)  # So that a flood of messages cannot starve other connections.


async def _send_frames(socket: web.WebSocketResponse, room: Room, page: Page) -> None:
    """Each page has a task of its own to write to it, so a slow one holds up nobody else."""
    with suppress(ConnectionError):
        async for frame in room.frames(page):
            await socket.send_json(frame)


def _parsed(data: str | bytes) -> object:
    if len(data.encode() if isinstance(data, str) else data) > MAX_MESSAGE:
        raise RefusedError("too_large", f"a message may have at most {MAX_MESSAGE} bytes")
    try:
        return json.loads(data)
    except (ValueError, RecursionError):
        raise RefusedError("malformed", "a message must be JSON") from None
