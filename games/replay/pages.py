"""The replay page, for the admin and for the public."""

from collections.abc import Callable, Sequence

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import translation
from django.views.decorators.http import require_safe
from msgspec.structs import replace

from games.drawing.grid_html import lay_out
from games.drawing.scene import set_scene
from games.drawing.steps import Shown, Steps
from games.models import Game
from games.models.loaded_game import LoadedGame
from games.replay.abridging import abridged
from games.replay.claims import marked_claims
from games.replay.frames import Viewpoint, frames_of
from games.replay.links import is_shared
from games.replay.rebuilding import steps_of
from games.replay.story import narrate
from games.wording.options import options_in_play
from games.wording.roles import deck_text

# A grid with more columns takes the page's whole width.
_COLUMNS_BY_STORY = 22
_HEADERS = {
    "X-Robots-Tag": "noindex, nofollow, noarchive",
    "Referrer-Policy": "no-referrer",
    # A revoked link must not live on in a cache.
    "Cache-Control": "private, no-store",
    "Content-Security-Policy": (
        "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:"
    ),
}


def replay_response(
    request: HttpRequest,
    loaded: LoadedGame,
    *,
    back_url: str | None = None,
    step_logs: Callable[[LoadedGame, list[int], bool], Sequence[object]] | None = None,
) -> HttpResponse:
    """The whole page. The caller has checked that the reader may see this game.

    `step_logs` draws up what only the admin shows of each step, for a reader who knows all or not.
    """
    if loaded.game.scorecard and back_url:
        # The game's own page says that it has none.
        return redirect(back_url)
    if loaded.game.is_live or not loaded.is_dealt:
        raise Http404
    # Here, so that NumPy is not loaded at start-up.
    from games.replay.review import review_of, thoughts_by_step

    board, (short, left_out) = loaded.board, abridged(loaded.board)
    viewpoint = Viewpoint.from_key(request.GET.get("view", "all"), board.size)
    states = steps_of(replace(loaded.state, board=short))
    frames = frames_of(list(map(viewpoint.see, states)), loaded.stints, left_out)
    grids = [frame.grid for frame in frames]
    steps = Steps(len(frames), _asked_step(request, viewpoint, len(frames)))
    narrations = narrate(frames, loaded.game.status)
    # Whoever knows all can have the whole grid at every step, to jump about in.
    grid_steps = Steps(count=1, current=1) if viewpoint.all_knowing else steps
    context: dict[str, object] = {
        "game": loaded.game,
        "back_url": back_url,
        "deck": deck_text(board.deck),
        "size": board.size,
        "options": options_in_play(board.options),
        "viewpoint": viewpoint,
        "steps": steps,
        "is_abridged": any(left_out),
        "scene": set_scene(grids, steps),
        "narrations": [Shown(one, steps.when(n, n)) for n, one in enumerate(narrations, 1)],
        "story": [Shown(one, steps.when(n, steps.count)) for n, one in enumerate(narrations, 1)],
        "sheet": lay_out(grids, grid_steps),
        "long_game": len(grids[-1].columns) > _COLUMNS_BY_STORY,
        "review": review_of(states, frames, viewpoint, steps),
        "thoughts": steps.runs(thoughts_by_step(states, frames, viewpoint, loaded.setup.level)),
        "claims": marked_claims(frames[-1].view, loaded.stints, frames[-1].names),
        "hindsight": steps.when(1 if viewpoint.all_knowing else steps.count, steps.count),
    }
    if step_logs:
        # Each frame shows how the step before it ended.
        logs = step_logs(loaded, [0, *(each.step for each in frames[:-1])], viewpoint.all_knowing)
        context["logs"] = [Shown(one, steps.when(n, n)) for n, one in enumerate(logs, 1)]
    response = render(request, "replay/page.html", context)
    for name, value in _HEADERS.items():
        response[name] = value
    return response


@require_safe
def public_replay(request: HttpRequest, token: str) -> HttpResponse:
    for loaded in LoadedGame.read_all(Game.objects.filter(replay_token=token)):
        if is_shared(loaded.game):
            with translation.override(translation.get_language_from_request(request)):
                return replay_response(request, loaded)
    raise Http404


def _asked_step(request: HttpRequest, viewpoint: Viewpoint, count: int) -> int:
    try:
        return min(max(int(request.GET.get("step", "")), 1), count)
    except ValueError:
        return count if viewpoint.all_knowing else 1
