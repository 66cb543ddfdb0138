"""A player's own review of a game that has ended."""

from collections.abc import Sequence
from functools import partial

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.facts.public import GameFacts
from games.inference.coach.judgement import Grade, Judgement, Sureness
from games.models import Status
from games.rules.view import PlayerView
from games.wording.coach.evidence import clue_sentence
from games.wording.coach.moves import better_line, chosen_line, occasion
from games.wording.names import Naming
from games.wording.outcomes import verdict
from games.wording.roles import role_name
from telegram_bot.screens.markup import Screen, bold, naming, paragraphs
from telegram_bot.screens.seat.where import where_line

_GRADES = {
    Grade.GOOD: ("👏", gettext_lazy("Well played")),
    Grade.FAIR: ("⚖️", gettext_lazy("A fair choice")),
    Grade.MISTAKE: ("💡", gettext_lazy("Worth a second look")),
}
_SURENESS = {
    Sureness.SURE: gettext_lazy("I am sure of this."),
    Sureness.LIKELY: gettext_lazy("I am fairly sure."),
    Sureness.GUESS: gettext_lazy("I am not sure: it is a judgement call."),
}


def review_screen(view: PlayerView, game: GameFacts, review: Sequence[Judgement]) -> Screen:
    """`view` is of the game's end."""
    winner, _how = verdict(view.board, abandoned=game.status == Status.ABANDONED)
    title = _("Your game as %(role)s") % {"role": role_name(view.me.role)}
    heading = [f"🎓 {bold(title)}", " · ".join(filter(None, [where_line(game), winner]))]
    if not review:
        return Screen(paragraphs(heading, [_("You had no real decision to make in this game.")]))
    is_faultless = all(each.grade is not Grade.MISTAKE for each in review)
    return Screen(
        paragraphs(
            heading,
            [_("I found nothing that you should have done differently. Well done!")] * is_faultless,
            *(_lines(each, naming(game.names)) for each in review),
            [_("I go by what you knew then, not by how it turned out. I cannot hear the talk.")],
        )
    )


def no_review_screen() -> Screen:
    return Screen(_("Something went wrong on my side, and I could not review that game."))


def _lines(judged: Judgement, all_names: Naming) -> list[str]:
    decision, (sign, grade) = judged.decision, _GRADES[judged.grade]
    names = partial(all_names, at=decision.step)
    is_open = judged.grade is Grade.FAIR
    return [
        f"{sign} {bold(grade)} · {occasion(decision)}",
        chosen_line(decision, names),
        " ".join(clue_sentence(clue, names) for clue in judged.clues),
        bold(better_line(judged.better, names)) if judged.better else "",
        _("It could be played either way.") if is_open else str(_SURENESS[judged.sureness]),
    ]
