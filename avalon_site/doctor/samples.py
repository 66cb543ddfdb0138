"""One of every screen, drawn from a made-up game and league in a database of their own."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta

from django.core.management import call_command
from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.db.utils import ConnectionHandler
from django.utils import timezone
from msgspec.structs import replace

from games.access.links import site_url
from games.conduct.models import Ban, Report
from games.drawing.picture.grid_picture import grid_picture
from games.facts.gathering import game_facts, lobby_facts, seat_facts, step_facts
from games.facts.public import LobbyFacts
from games.leagues.models import Hitch, League, Round, Season, Submission, SubmissionState, Venue
from games.leagues.services.in_person.sending_in import KEY_LIFETIME
from games.leagues.services.people import organising
from games.leagues.services.rounds import lifecycle
from games.leagues.services.rounds.deadlines import sweep_rounds
from games.models import Group, Player, Vacancy
from games.models.loaded_game import LoadedGame
from games.models.setup import Setup
from games.rules.board import Phase
from games.rules.deal import Options
from games.rules.moves import Assassinate, CastVote, Flip, Inspect, PlayCard, Propose, SeatMove
from games.services import play
from games.services.actions.checks import Seen
from games.services.actions.claims import claim_role
from games.services.people.players import new_record_key
from games.services.seating import lobby, substitutes
from telegram_bot.handlers.personal.stats import top_text
from telegram_bot.handlers.registry import Where
from telegram_bot.handlers.sections import sections_for
from telegram_bot.outbox.messages.game.private import step_link
from telegram_bot.outbox.messages.game.steps import draw_lesson, draw_step
from telegram_bot.outbox.messages.leagues import lines_for_lobby
from telegram_bot.outbox.messages.seat.review import draw_review
from telegram_bot.screens import erasure, guides
from telegram_bot.screens.claims import claim_menu_screen, claim_news_screen
from telegram_bot.screens.coach.review import no_review_screen
from telegram_bot.screens.conduct import bans, reports
from telegram_bot.screens.filling import calls, requests
from telegram_bot.screens.game.history import history_screen
from telegram_bot.screens.game.results import results_screen, superseded_screen
from telegram_bot.screens.game.step import group_reminder_screen
from telegram_bot.screens.leagues import corrections, results, rounds, seasons
from telegram_bot.screens.lesson.steps import lesson_screen
from telegram_bot.screens.lobby import closed_lobby_screen, lobby_screen
from telegram_bot.screens.markup import Button, Screen
from telegram_bot.screens.miniapp.buttons import invitation_screen
from telegram_bot.screens.seat import offers
from telegram_bot.screens.seat.games import ListedGame, cancel_screen, games_screen
from telegram_bot.screens.seat.history import private_history_screen
from telegram_bot.screens.seat.hosting import closed_setup_screen, private_setup_screen
from telegram_bot.screens.seat.prompts import prompt_screen, retired_screen, solo_screen
from telegram_bot.screens.seat.recap import Asked
from telegram_bot.screens.seat.secrets import news_screen, role_screen
from telegram_bot.screens.seat.where import choice_screen, chosen_screen
from telegram_bot.screens.settings import (
    game_settings_screen,
    settings_screen,
    typed_settings_screen,
)
from telegram_bot.screens.setup import PAGES

_NAMES = ("Ann.me", "Jürgen", "Борис", "سارا", "小明", "Zoë 🦊", "<Bob & Co>")
# A supergroup that nobody can open, so that links to its messages are drawn too.
_NOWHERE = -(10**12) - 1


@dataclass(frozen=True)
class Sample:
    name: str
    screen: Screen
    secret: bool = False
    # It replaces the message before it.
    is_edit: bool = False
    # Then the screen's text is the caption.
    picture: bytes | None = None


def draw_samples(mentioned: int) -> list[Sample]:
    """Only one made-up player has a Telegram id, `mentioned`, so no stranger is notified."""
    with _scratch_database(), transaction.atomic():
        group = Group.objects.create(title="A made-up group", chat_id=_NOWHERE, time_zone="UTC")
        players = [
            Player.objects.create(
                name=name, record_key=new_record_key(), telegram_id=None if place else mentioned
            )
            for place, name in enumerate(_NAMES)
        ]
        organising.found_league(name="A made-up league", group=group, organiser=players[0])
        League.objects.update(is_public=True)
        samples = [*_guides(group, players[0]), *_game(group, players), *_league(group, players)]
        samples += _conduct(group, players)
    return [Sample(**{**vars(each), "screen": _disarmed(each.screen)}) for each in samples]


@contextmanager
def _scratch_database() -> Iterator[None]:
    """For this thread alone. The site's own is neither read nor locked, and need not exist."""
    in_memory = {"ENGINE": "django.db.backends.sqlite3", "NAME": ":memory:"}
    real = connections[DEFAULT_DB_ALIAS]
    connections[DEFAULT_DB_ALIAS] = ConnectionHandler({DEFAULT_DB_ALIAS: in_memory})["default"]
    try:
        call_command("migrate", interactive=False, verbosity=0)
        yield
    finally:
        connections[DEFAULT_DB_ALIAS] = real


def _disarmed(screen: Screen) -> Screen:
    """The made-up game's number is a real game's too. This data is as long, and means nothing."""

    def harmless(button: Button) -> Button:
        return replace(button, data="-" * len(button.data.encode())) if button.data else button

    return Screen(screen.text, [[harmless(button) for button in row] for row in screen.rows])


def _guides(group: Group, player: Player) -> Iterator[Sample]:
    yield Sample("the welcome", guides.welcome_screen(private=True, with_lesson=True))
    yield Sample("/start from a lobby", guides.all_set_screen(with_lesson=True))
    yield Sample("/learn in a group", guides.lesson_pointer_screen())
    yield Sample("/help", guides.help_screen(sections_for(Where.GROUP), private=False))
    yield Sample("/rules", guides.plain_rules_screen(private=False))
    yield Sample("/privacy", guides.privacy_screen())
    yield Sample("the way to the table", invitation_screen(None))
    yield Sample("/settings", settings_screen(group))
    yield Sample("/settings for lobbies", game_settings_screen(group, 0))
    yield Sample("/settings without buttons", typed_settings_screen(group))
    yield Sample("/forgetme", erasure.asking_screen(player))
    yield Sample("a standing /forgetme", erasure.standing_screen(player))


def _conduct(group: Group, players: list[Player]) -> Iterator[Sample]:
    until = timezone.now() + timedelta(days=2)
    ban = Ban(group=group, player=players[-1], reason="Links to spam.example", until=until)
    yield Sample("/ban", bans.banned_screen(ban, is_change=False, keeps_seat=True))
    yield Sample("/bans", bans.bans_screen([ban], 1))
    yield Sample("/unban", bans.unbanned_screen(ban.player))
    report = Report(group=group, reporter=players[0], player=ban.player, words=ban.reason)
    yield Sample("a report", reports.report_screen(report))


def _game(group: Group, players: list[Player]) -> Iterator[Sample]:
    setup = Setup(options=Options(lady=True, excalibur=True))
    loaded = lobby.open_lobby(group=group, host=players[0], setup=setup)
    for player in players[1:]:
        lobby.join(loaded, player)
    waiting = lobby_facts(loaded)
    league_lines = lines_for_lobby(waiting)
    for page in PAGES:
        name = f"Setup's {page} page" if page else "the lobby"
        yield Sample(name, lobby_screen(waiting, page, league_lines), is_edit=bool(page))
    yield Sample("Setup in private", private_setup_screen(waiting.game, "decks", league_lines))
    saved = closed_setup_screen(waiting.game, step_link(loaded, 1), is_host=True)
    yield Sample("Setup in private, after Done", saved, is_edit=True)
    yield Sample("a closed lobby", closed_lobby_screen(waiting.game), is_edit=True)
    yield from _calls(group, waiting, step_link(loaded, 1))
    lobby.deal(loaded)
    role = role_screen(loaded.view(loaded.seats[0]), game_facts(loaded))
    rules = guides.rules_screen(game_facts(loaded), loaded.board, private=True)
    yield Sample("/rules of a game", rules)
    yield Sample("a role", role, secret=True)
    yield from _private_messages(loaded)
    yield from _claims(loaded)
    yield from _steps(loaded)
    loaded.save()
    if results := results_screen(loaded.view(), game_facts(loaded), range(5), is_signpost=True):
        yield Sample("finished steps", results, is_edit=True)
    yield Sample("a step that was posted again", superseded_screen(), is_edit=True)
    yield Sample("/history in words", history_screen(loaded.view(), game_facts(loaded), None))
    yield Sample("the ending", draw_step(loaded, loaded.board.history[-1:], (), None))
    yield Sample("a lesson's ending", draw_lesson(loaded, ()))
    yield Sample("a review", draw_review(loaded.state, game_facts(loaded), loaded.stints[:1]))
    yield Sample("a review that failed", no_review_screen())
    picture = grid_picture(loaded.view(), loaded.stints)
    caption = history_screen(loaded.view(), game_facts(loaded), [0])
    yield Sample("the picture", caption, picture=picture)
    yield Sample("/top", Screen(top_text(group)))


def _calls(group: Group, waiting: LobbyFacts, link: str | None) -> Iterator[Sample]:
    waiting, game = replace(waiting, starts_at=timezone.now() + timedelta(days=2)), waiting.game
    seat = replace(game.seats[0], is_ready=False)
    yield Sample("/nextgame", requests.noted_screen(group, is_reachable=False))
    yield Sample("/nextgame in private", requests.own_requests_screen([group]))
    yield Sample("a call to a lobby", calls.opening_screen(waiting, link, group.pk))
    yield Sample("a call to the last table", calls.last_table_screen(waiting, link))
    yield Sample("the last table by mention", calls.last_table_mentions_screen(game, [seat]))
    yield Sample("a seat after a wait", calls.seated_screen(waiting, seat, link))
    yield Sample("a ready check", calls.ready_check_screen(waiting, seat, link))
    yield Sample("a ready check by mention", calls.mentions_screen(game, [seat]))


def _private_messages(loaded: LoadedGame) -> Iterator[Sample]:
    leader = loaded.seats[loaded.board.leader]
    view, game, link = loaded.view(leader), game_facts(loaded), step_link(loaded, 1)
    asked = Asked.now(view.board, news_from=1, is_reminder=True)
    yield Sample("a reminder", prompt_screen(view, game, asked, link), secret=True)
    yield Sample("an old prompt", retired_screen(view, game, asked), is_edit=True)
    yield Sample("a vote to cancel", cancel_screen(step_facts(loaded)))
    yield Sample("a choice of games", choice_screen("status", "", [game]))
    yield Sample("a game chosen", chosen_screen("status", game), is_edit=True)
    yield Sample("/games", games_screen([ListedGame(game, view, link)]), secret=True)
    reminder = group_reminder_screen(loaded.view(), game, [seat_facts(loaded, leader)])
    yield Sample("a reminder in the group", reminder)
    substitutes.give_up_seat(loaded, leader, Vacancy.ABSENT)
    yield Sample("a seat on offer", offers.offer_screen(game, seat_facts(loaded, leader), link))
    yield Sample("a seat that was filled", offers.replaced_screen(game))
    step = draw_step(loaded, (), (), timezone.now() + timedelta(hours=1))
    yield Sample("a step in private", offers.step_copy_screen(game, step))
    yield Sample("a step against computers", solo_screen(step, view, game))
    yield Sample("a lesson's step", lesson_screen(view, game, ()))
    substitutes.mark_present(loaded, leader)


def _claims(loaded: LoadedGame) -> Iterator[Sample]:
    heard = claim_role(loaded, loaded.seats[0].player, Seen.now(loaded), "merlin")
    yield Sample("/claim", claim_menu_screen(loaded.board, game_facts(loaded), 0))
    yield Sample("a claim", claim_news_screen([heard], game_facts(loaded)))


def _steps(loaded: LoadedGame) -> Iterator[Sample]:
    """Every quest succeeds, which leads through each phase."""
    shown, deadline = set(), timezone.now() + timedelta(hours=1)
    while loaded.is_playing:
        if (phase := loaded.board.phase) not in shown:
            shown.add(phase)
            screen = draw_step(loaded, loaded.board.history[-1:], (), deadline)
            yield Sample(f"the {phase.name.lower()} step", screen)
        if phase is Phase.ASSASSIN:
            told = (
                news_screen(loaded.view(seat), game_facts(loaded), insights_told=0, swapped=False)
                for seat in loaded.seats
            )
            yield Sample("what the Lady showed", next(filter(None, told)), secret=True)
            own = private_history_screen(loaded.view(loaded.seats[0]), game_facts(loaded), None)
            yield Sample("a player's history", own, secret=True)
        play.make_move(loaded, _next_move(loaded))
        if loaded.is_closing:
            play.close_step(loaded)


def _next_move(loaded: LoadedGame) -> SeatMove:
    board, seat = loaded.board, loaded.state.awaited[0]
    others = [each for each in board.candidates if each != seat]
    match board.phase:
        case Phase.PROPOSE:
            quest = board.open_quests[0]
            return Propose(seat, tuple(others[: board.team_size(quest)]), quest, others[0])
        case Phase.VOTE:
            return CastVote(seat, True)
        case Phase.QUEST:
            return PlayCard(seat, True)
        case Phase.EXCALIBUR:
            return Flip(seat, None)
        case Phase.LADY:
            return Inspect(seat, others[0])
    return Assassinate(seat, (loaded.state.deal.roles.index("merlin"),))


def _league(group: Group, players: list[Player]) -> Iterator[Sample]:
    season = Season.objects.get()
    round = Round(season=season, closes_at=timezone.now() + timedelta(days=7), table_size=7)
    lifecycle.open_round(round)
    for player in players:
        lifecycle.check_in(round, player, coming=True)
    yield Sample("/league", seasons.league_screen(season))
    yield Sample("/standings", seasons.standings_screen(season, players[0]))
    yield Sample("/standings in private", seasons.own_standings_screen(season, players[0], []))
    yield Sample("a round's check-in", rounds.check_in_screen(round))
    lifecycle.draw(round)
    lifecycle.publish(round)
    sweep_rounds()
    yield Sample("a round's draw", rounds.draw_screen(round, 0))
    if screen := rounds.seat_screen(
        round.check_ins.get(player=players[0]), kept_until=round.closes_at
    ):
        yield Sample("a player's table", screen)
    yield Sample("/result in a group", results.offer_screen(season))
    yield Sample(
        "a link for a result", results.link_screen(season, site_url() + "/result/", KEY_LIFETIME)
    )
    yield Sample("results to approve", results.waiting_screen(season, 2))
    declined = Submission(
        season=season,
        day=timezone.localdate(),
        state=SubmissionState.DECLINED,
        reason="A made-up reason",
    )
    yield Sample("a declined result", results.verdict_screen(declined))
    lifecycle.close_round(round)
    if screen := rounds.round_over_screen(round):
        yield Sample("a round's end", screen)
    mixed = Round(season=season, closes_at=round.closes_at, table_size=7, venue=Venue.MIXED)
    mixed.place, mixed.meets_at = "A made-up pub", timezone.now() + timedelta(days=1)
    lifecycle.open_round(mixed)
    yield Sample("a mixed round's check-in", rounds.check_in_screen(mixed))
    yield Sample("a round's new plan", rounds.moved_screen(mixed))
    lifecycle.call_off(mixed, Hitch.TOO_FEW)
    if screen := rounds.hitch_screen(mixed):
        yield Sample("a round that needs its organiser", screen)
    yield Sample("a void game", corrections.voided_screen(season.results.all()[0]))
    yield Sample("a reopened season", corrections.reopened_screen(season))
    yield Sample("a season's winners", seasons.winners_screen(season))
