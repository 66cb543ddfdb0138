"""What everyone at a dealt game sees, by the replay's code. A seat's view draws it with more."""

from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from msgspec.structs import replace

from games.drawing.grid import build_grid
from games.drawing.grid_html import lay_out
from games.drawing.said import all_said
from games.drawing.scene import is_cleared, position_of, present_scene, set_scene
from games.drawing.steps import Shown, Steps
from games.facts.public import GameFacts
from games.models import Status
from games.replay.abridging import abridged
from games.replay.claims import MarkedClaim
from games.replay.frames import Frame, frames_of
from games.replay.rebuilding import views_of
from games.replay.story import Narration, narrate
from games.rules.board import Board, Phase
from games.rules.view import SpectatorView, View
from games.wording.names import isolated
from games.wording.outcomes import verdict
from games.wording.talk.reasons import talk_lines
from telegram_bot.miniapp.drawing.chat_text import lines_html
from telegram_bot.miniapp.drawing.game.remembering import remembered
from telegram_bot.screens.claims import claim_lines
from telegram_bot.screens.game.board import outlook_lines
from telegram_bot.screens.game.phases import step_title
from telegram_bot.screens.markup import naming

# More names than this would not fit beside the clock, and the ring marks them anyway.
_MOST_NAMED = 2


class _Mark(NamedTuple):
    x: str
    y: str
    name: str


def status_parts(view: SpectatorView, game: GameFacts, *, is_reading: bool) -> dict[str, str]:
    """All that another's vote changes. While a learner `is_reading`, nobody else is awaited."""
    board = view.board
    awaited = () if is_reading else board.publicly_awaited
    marks = [_Mark(*position_of(seat, board.size), game.names[seat]) for seat in awaited]
    return {
        "status": _status(board, game, is_reading=is_reading),
        "awaited": render_to_string("miniapp/game/awaited.html", {"marks": marks}),
    }


@remembered(most=128)
def knowledge_parts(view: View, game: GameFacts) -> dict[str, str]:
    """The parts in which a seat sees more than a spectator."""
    grid = build_grid(view, game.stints)
    scene = {"scene": present_scene(grid), "size": view.board.size}
    sheet = {"sheet": lay_out([grid], Steps(count=1, current=1))}
    parts: dict[str, str] = {
        "ring": render_to_string("miniapp/game/ring.html", scene),
        "grid": render_to_string("replay/sheet.html", sheet),
    }
    if view.me is None and view.board.options.plot_cards:
        parts["plots"] = render_to_string("replay/plots.html", scene)
    return parts


# Late in a game, each takes some 200 kB.
@remembered(most=24)
def past_parts(view: View, game: GameFacts) -> dict[str, str]:
    """Every step so far at once, as on a replay's page. The script shows one of them."""
    frames = _frames(view, game)
    grids, steps = [frame.grid for frame in frames], Steps(len(frames), len(frames))
    told = enumerate(_story(frames, view.board, game), 1)
    context = {
        "scene": set_scene(grids, steps),
        "size": view.board.size,
        "narrations": [Shown(one, steps.when(number, number)) for number, one in told],
        "sheet": lay_out(grids, steps),
    }
    return {
        "past": render_to_string("miniapp/game/past.html", context),
        "past-grid": render_to_string("replay/sheet.html", context),
    }


@remembered(most=256)
def settled_parts(view: View, game: GameFacts) -> dict[str, str]:
    board, story = view.board, _story(_frames(view, game), view.board, game)
    said, is_over = all_said(view, game.stints), board.phase is Phase.OVER
    claims = [(MarkedClaim(0, each.text, each.is_true), each.stands) for each in said.shown]
    outlook = [*outlook_lines(board, naming(game.names)), *claim_lines(board, game)]
    told = [step for step, each in enumerate(story, 1) if not each.is_quiet]
    newest = story[told[-1] - 1]._replace(claims=())
    # The verdict is in the status already.
    if is_over:
        rest = newest.details[1:] or newest.details
        newest = newest._replace(headline=rest[0], details=rest[1:], side=None)
    # Looking back passes over the newest step if the ring shows it already.
    earlier = told[-1] if is_cleared(board) or len(told) == 1 else told[-2]
    news = {"told": newest, "count": len(story), "earlier": earlier}
    return {
        **knowledge_parts(view, game),
        "news": render_to_string("miniapp/game/news.html", news),
        "outlook": "" if is_over else lines_html(outlook),
        "story": render_to_string("miniapp/game/story.html", {"story": story}),
        "claims": render_to_string("miniapp/game/claims.html", {"claims": claims}),
    }


def _frames(view: View, game: GameFacts) -> list[Frame]:
    short, left_out = abridged(view.board)
    return frames_of(views_of(replace(view, board=short)), game.stints, left_out)


def _story(frames: list[Frame], board: Board, game: GameFacts) -> list[Narration]:
    talk = talk_lines(board, game.stints, game.names.naming(isolated), range(board.step))
    # Each frame shows how the step before it ended.
    ended = [0, *(frame.step for frame in frames[:-1])]
    story = zip(narrate(frames, game.status), ended, strict=True)
    return [
        told._replace(talk=tuple(talk[step]), is_quiet=told.is_quiet and not talk[step])
        for told, step in story
    ]


def _status(board: Board, game: GameFacts, *, is_reading: bool) -> str:
    context: dict[str, object] = {"step": board.step}
    if board.phase is Phase.OVER:
        title, how = verdict(board, abandoned=game.status == Status.ABANDONED)
        winner = board.ending.winner if board.ending else "nobody"
        context |= {"title": title, "awaited": lines_html([how]), "winner": winner}
    else:
        line = _("Read below, then go on.") if is_reading else _awaited_line(board, game)
        context |= {"title": step_title(board), "awaited": lines_html([line]), "game": game}
    return render_to_string("miniapp/game/status.html", context)


def _awaited_line(board: Board, game: GameFacts) -> str:
    awaited = board.publicly_awaited
    if board.phase is Phase.ASSASSIN:
        return _("Waiting for the assassin")
    if board.phase is Phase.QUEST:
        return _("Waiting for the team's cards")
    if not awaited:
        return _("All votes are in.")
    if len(awaited) <= _MOST_NAMED:
        return _("Waiting for %(names)s") % {"names": naming(game.names)(awaited)}
    text = ngettext("Waiting for %(count)d vote", "Waiting for %(count)d votes", len(awaited))
    return text % {"count": len(awaited)}
