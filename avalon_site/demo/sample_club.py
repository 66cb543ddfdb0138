"""What the demo starts with: a group with a past, ten players, and shortcuts into a game."""

from contextlib import closing
from functools import partial

from django.db import connection
from django.db.models import Count

from games.access.links import site_url
from games.leagues.demo import build_demo_league
from games.leagues.links import standings_path
from games.models import Player
from games.rules.deal import MAX_PLAYERS, MIN_PLAYERS
from games.simulation.sample_games import simulate_games
from telegram_bot.outbox.chats import live_games
from telegram_bot.screens.miniapp.address import table_address
from telegram_standin import Chat, ChatPage, Group, Launch, Message, StandIn, User

SIMULATED_GAMES = 300


def stage_demo(telegram: StandIn) -> str:
    """Returns the link into the admin."""
    club = simulate_games(SIMULATED_GAMES)[0]
    regulars = Player.objects.filter(seats__game__group=club).annotate(games=Count("seats"))
    users = []
    for player in regulars.order_by("-games", "pk")[:MAX_PLAYERS]:
        users.append(telegram.user(player.name))
        player.telegram_id, player.reachable = users[-1].id, True
        player.save()
    group = telegram.group(club.title, users, admins=users[:1], supergroup=True, bot_is_admin=True)
    club.chat_id = group.id
    club.save()
    season = build_demo_league(club).seasons.latest("starts_at")

    telegram.world.allows_http_web_apps, telegram.world.main_web_app = True, table_address()

    admin_link = f"{site_url()}/demo/"
    telegram.page = ChatPage(
        title="Avalon demo",
        hint=(
            "New to Avalon? Press “Learn to play” above. Or press “Play against computers”, "
            "or send /newgame and join as each player."
        ),
        links={
            "Admin": admin_link,
            "League": site_url() + standings_path(season),
            "Kit to print": f"{site_url()}/kit/",
        },
        shortcuts={
            "Play against computers": _play_computers,
            "Learn to play": _learn,
            "Play all five seats": partial(_play_friends, group, users),
        },
    )
    return admin_link


def _learn(learner: User) -> Chat:
    learner.say(learner.chat, "/learn")
    return learner.chat


def _play_computers(host: User) -> Launch:
    """In their private chat, and so at the table. A game that is on there is opened again."""
    if _game_in(host.chat) is None:
        host.press(_new_lobby(host, host.chat), "Start game").wait()
    return host.open_app_at(table_address(_game_in(host.chat)) or "")


def _play_friends(group: Group, users: list[User], host: User) -> str | None:
    if _game_in(group):
        return "A game is already on. Finish it, or send /cancel."
    lobby = _new_lobby(host, group)
    for friend in [user for user in users if user is not host][: MIN_PLAYERS - 1]:
        friend.press(lobby, "Join")
    host.press(lobby, "Start game")
    return None


def _game_in(chat: Chat) -> int | None:
    with closing(connection):
        return live_games(chat.id).values_list("pk", flat=True).first()


def _new_lobby(host: User, chat: Chat) -> Message:
    asked = host.say(chat, "/newgame")

    def new_lobby() -> Message | None:
        newer = (message for message in chat.bot_messages if message.id > asked.id)
        return next((message for message in newer if "Start game" in str(message.labels)), None)

    return StandIn.wait_until(new_lobby, timeout=70)
