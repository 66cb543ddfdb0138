"""Players who know buttons only by their labels, so they can play in the chats of any release."""

from games.models import Game
from games.models.loaded_game import LoadedGame
from games.rules.board import Phase
from games.rules.variants.plots import PLOT_CARDS


def next_presses(loaded):
    """(seat, words), for presses that complete the step. A button's label has all the words."""
    if not loaded.is_dealt and loaded.game.ready_until:
        return [(seat, ["Start game"]) for seat in loaded.people]
    if not loaded.is_dealt:
        starter = next(seat for seat in loaded.people if loaded.is_host(seat.player))
        return [(starter, ["Start game"])]
    return [
        (seat, words)
        for seat in loaded.people
        if (me := loaded.view(seat).me).awaited and not seat.vacancy
        for words in _move(loaded, me)
    ]


def _move(loaded, me):
    board = loaded.board

    def picks(wanted):
        return [[loaded.seats[each].name] for each in wanted if each not in me.draft.seats]

    match board.phase:
        case Phase.PROPOSE:
            size = board.team_size(board.open_quests[0])
            team = list(dict.fromkeys([*me.draft.seats, *board.seats]))[:size]
            holder = next(loaded.seats[each] for each in team if each != me.seat)
            sword = [["⚔️", holder.name]] if board.options.excalibur else []
            return [*picks(team), *sword, ["Propose"]]
        case Phase.GIVE:
            return [*picks(board.candidates[:1]), ["Give card"]]
        case Phase.PLOT if PLOT_CARDS[board.asked.card].can_be_kept:
            return [["Keep card"]]
        case Phase.PLOT:
            return [*picks(board.candidates[:1]), ["Play card"]]
        case Phase.VOTE:
            return [["Approve"]]
        case Phase.QUEST:
            return [["Success"]]
        case Phase.EXCALIBUR:
            return [["Flip nothing"]]
        case Phase.LADY:
            return [*picks(board.candidates[:1]), ["Inspect"]]
        case Phase.ASSASSIN:
            good = [each for each in board.seats if loaded.state.side(each) == "good"]
            return [*picks(good[:1]), ["Assassinate"]]


def button_with(words, buttons):
    return next(each for each in buttons if all(word in each.text for word in words))


def user_in(tg, seat):
    return tg.world.users[seat.player.telegram_id]


def newest_message(tg, game):
    """The newest of the game's steps, or its lobby, in its chat or topic."""
    chat = tg.world.chats[game.group.chat_id]
    messages = (chat.topics[game.topic] if game.topic else chat).bot_messages
    wanted = "My role" if game.state else "Start game"
    return next(each for each in reversed(messages) if wanted in " ".join(each.labels))


def play(bot, games, until=None):
    """Plays these games side by side, each to its end or to the phase `until`."""
    for _ in range(100):
        loaded_games = [
            loaded
            for loaded in LoadedGame.read_all(Game.objects.filter(pk__in=games))
            if loaded.game.is_live and not (loaded.is_dealt and loaded.board.phase is until)
        ]
        if not loaded_games:
            return
        for loaded in loaded_games:
            message = newest_message(bot.tg, loaded.game)
            for seat, words in next_presses(loaded):
                data = button_with(words, message.buttons).callback_data
                user_in(bot.tg, seat).press_data(message, data)
        bot.wait(5)
    raise AssertionError(f"Stuck: {[loaded.game for loaded in loaded_games]}")
