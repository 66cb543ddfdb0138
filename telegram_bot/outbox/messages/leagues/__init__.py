"""A league's news. Each message is drawn as it is sent, so no name waits in the outbox."""

from games.facts.public import GameFacts, LobbyFacts
from games.leagues.pages.game_facts import forecast_facts, result_facts
from telegram_bot.screens.leagues.games import forecast_lines, result_lines


def lines_for_lobby(lobby: LobbyFacts) -> list[str]:
    """This and the next are all that a game's messages ask of leagues."""
    forecast = forecast_facts(lobby.game)
    return forecast_lines(forecast, lobby) if forecast else []


def lines_for_ending(game: GameFacts) -> list[str]:
    result = result_facts(game)
    return result_lines(result, game) if result else []
