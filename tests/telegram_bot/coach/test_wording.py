import pytest
from django.conf import settings
from django.utils import translation

from games.facts.gathering import game_facts
from games.inference.coach.judgement import Clue, Fact, Grade, Judgement, Sureness
from games.inference.decisions import decisions
from games.replay.rebuilding import steps_of
from games.rules.engine import flow
from games.rules.moves import Flip, KeepPlot, PlayPlot, PlotMove
from games.rules.view import view
from games.wording.coach.evidence import clue_sentence, rounded
from telegram_bot.screens.coach.review import review_screen
from telegram_bot.screens.markup import fits_message
from tests.support.games.rules import give, new_game, play_plot, propose, random_game, reject, vote

LONG_NAMES = [f"{letter}{'W' * 20}&" for letter in "ABCDEFGHIJ"]


def test_a_chance_is_rounded_but_never_to_a_certainty():
    shown = [rounded(chance) for chance in (0, 0.01, 0.33, 0.99, 1)]
    assert shown == ["0%", "under 5%", "about 35%", "over 95%", "100%"]


def one_of_each_move():
    kinds = {}
    for seed in range(12):
        for each in decisions(steps_of(random_game(seed)[-1])):
            if not isinstance(each.move, PlotMove):
                is_sheathed = isinstance(each.move, Flip) and each.move.target is None
                kinds[type(each.move), is_sheathed] = each
    assert len(kinds) == 7
    overturned = play_plot(vote(propose(give(new_game(plots="king_returns"), 1))))
    kinds[PlayPlot] = decisions(steps_of(flow.end(overturned, None)))[-1]
    return kinds.values()


def test_every_move_and_clue_fits_with_long_names_in_every_language(bot):
    party = bot.party(names=LONG_NAMES).start()
    game, seen = game_facts(party.loaded), view(party.loaded.state, 0)
    clues = [Clue(kind, (0, 1, 2), 0.5, 2, 3) for kind in Fact]
    made = one_of_each_move()
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            # No judgement has more than seven.
            longest = sorted(clues, key=lambda clue: len(clue_sentence(clue, str)))[-7:]
            for each in made:
                move = each.move
                better = KeepPlot(move.seat, move.card) if isinstance(move, PlayPlot) else move
                judged = Judgement(each, Grade.MISTAKE, 1, Sureness.GUESS, longest, better)
                assert fits_message(review_screen(seen, game, [judged] * 3).text)


@pytest.mark.parametrize("grade", [Grade.GOOD, Grade.FAIR])
def test_with_nothing_wrong_it_says_so(bot, grade):
    loaded = bot.party().start().loaded
    last = decisions(steps_of(reject(new_game(), 5)))[-1]
    judged = Judgement(last, grade, 1, Sureness.LIKELY, [Clue(Fact.LAST_QUEST)])
    text = review_screen(view(loaded.state, 0), game_facts(loaded), [judged]).text
    assert "nothing that you should have done differently" in text
    assert "Better" not in text
    assert ("I am fairly sure." in text) == (grade is Grade.GOOD)
