"""The page's files, and what its script asks of the server."""

import asyncio
import contextlib
import logging
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, TypeVar

import msgspec
from aiohttp import web

from telegram_standin.messenger.chats import Chat
from telegram_standin.messenger.groups import Group
from telegram_standin.messenger.mini_apps import Launch
from telegram_standin.messenger.users import User
from telegram_standin.messenger.world import World
from telegram_standin.page.options import ChatPage
from telegram_standin.page.state import describe

logger = logging.getLogger(__name__)

_STATIC = Path(__file__).parent / "static"
_POLICY = (
    "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "frame-src http://127.0.0.1:* https://127.0.0.1:*"
)


class _Action(msgspec.Struct):
    player: int


class _Shortcut(_Action):
    label: str


class _Read(_Action):
    length: Annotated[int, msgspec.Meta(ge=0)]


class _Say(_Action):
    chat: int
    text: Annotated[str, msgspec.Meta(pattern=r"\S", max_length=4096)]


class _Press(_Action):
    chat: int
    place: Annotated[int, msgspec.Meta(ge=0)]
    data: Annotated[str, msgspec.Meta(max_length=64)]
    everyone: bool = False


class _Open(_Action):
    chat: int
    url: Annotated[str, msgspec.Meta(pattern=r"^(https?://|t\.me/)", max_length=2048)]


A = TypeVar("A", bound=_Action)


class PageEndpoints:
    def __init__(self, world: World, page: Callable[[], ChatPage]) -> None:
        self._world = world
        self._page = page
        self._read: dict[User, int] = {}

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/", self._file),
            web.get(r"/static/{name:[a-z]+\.(css|js|svg)}", self._file),
            web.get("/page/state", self._state),
            web.get("/page/photos/{id}", self._photo),
            web.post("/page/say", self._say),
            web.post("/page/press", self._press),
            web.post("/page/open", self._open),
            web.post("/page/read", self._mark_read),
            web.post("/page/shortcut", self._shortcut),
        ]

    async def _file(self, request: web.Request) -> web.FileResponse:
        headers = {"Content-Security-Policy": _POLICY, "Cache-Control": "no-cache"}
        return web.FileResponse(
            _STATIC / request.match_info.get("name", "index.html"), headers=headers
        )

    async def _state(self, request: web.Request) -> web.Response:
        """Answers when the world is no longer at the version that the page has."""
        world, page, query = self._world, self._page(), request.query
        await _until(lambda: str(world.version) != query.get("version"), 25)
        with world.lock:
            state = describe(world, query.get("player", ""), query.get("group", ""), self._read)
            state["version"] = world.version
        state |= {
            "title": page.title,
            "hint": page.hint,
            "links": list(page.links.items()),
            "shortcuts": list(page.shortcuts),
        }
        return web.json_response(state, headers={"Cache-Control": "no-store"})

    async def _photo(self, request: web.Request) -> web.Response:
        if (photo := self._world.photos.get(request.match_info["id"])) is None:
            raise web.HTTPNotFound
        # Browsers tell the picture formats apart by themselves.
        return web.Response(body=photo.content, content_type="image/png")

    async def _say(self, request: web.Request) -> web.Response:
        action, player = await self._read_action(request, _Say)
        player.say(self._chat(action.chat, player), action.text)
        return web.json_response({})

    async def _press(self, request: web.Request) -> web.Response:
        action, player = await self._read_action(request, _Press)
        chat = self._chat(action.chat, player)
        if action.place >= len(chat.history):
            raise web.HTTPBadRequest(text="There is no such message.")
        members = chat.members if action.everyone and isinstance(chat, Group) else []
        others = [each for each in members if isinstance(each, User)]
        message = chat.history[action.place]
        presses = [
            each.press_data(message, action.data) for each in dict.fromkeys([player, *others])
        ]
        await _until(lambda: all(press.answer for press in presses), self._world.answer_within)
        return web.json_response(
            [
                {"name": press.user.name, "answer": msgspec.to_builtins(press.answer)}
                for press in presses
            ]
        )

    async def _open(self, request: web.Request) -> web.Response:
        action, player = await self._read_action(request, _Open)
        if not self._world.is_app_link(action.url):
            return web.json_response(msgspec.to_builtins(player.open_app_at(action.url)))
        try:
            launch = player.follow_to_app(action.url, self._chat(action.chat, player))
        except ValueError as error:
            raise web.HTTPBadRequest(text=f"{error}.") from None
        return web.json_response(msgspec.to_builtins(launch))

    async def _mark_read(self, request: web.Request) -> web.Response:
        action, player = await self._read_action(request, _Read)
        with self._world:
            self._read[player] = action.length
        return web.json_response({})

    async def _shortcut(self, request: web.Request) -> web.Response:
        action, player = await self._read_action(request, _Shortcut)
        if (shortcut := self._page().shortcuts.get(action.label)) is None:
            raise web.HTTPBadRequest(text="There is no such shortcut.")
        try:
            result = await asyncio.to_thread(shortcut, player)
        except Exception as error:
            logger.exception("The shortcut %r failed", action.label)
            raise web.HTTPInternalServerError(text=f"{action.label} failed: {error}") from error
        if result is player.chat:
            return web.json_response({"pane": "private"})
        is_launch = isinstance(result, Launch)
        return web.json_response({"launch" if is_launch else "notice": msgspec.to_builtins(result)})

    async def _read_action(self, request: web.Request, shape: type[A]) -> tuple[A, User]:
        # A form on another site cannot send this type.
        if request.content_type != "application/json":
            raise web.HTTPUnsupportedMediaType(text="Send JSON.")
        try:
            action = msgspec.json.decode(await request.read(), type=shape)
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            raise web.HTTPBadRequest(text=str(error)) from None
        player = self._world.users.get(action.player)
        if not isinstance(player, User) or player.is_bot:
            raise web.HTTPBadRequest(text="There is no such player.")
        return action, player

    def _chat(self, chat_id: int, player: User) -> Chat:
        chat = self._world.chats.get(chat_id)
        if isinstance(chat, Group):
            return chat
        if chat is not player.chat:
            raise web.HTTPBadRequest(text=f"{player.name} has no such chat.")
        return player.chat


async def _until(condition: Callable[[], bool], seconds: float) -> None:
    # Looking now and then leaves the Bot API's calls with nobody to notify.
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            while not condition():
                await asyncio.sleep(0.04)
