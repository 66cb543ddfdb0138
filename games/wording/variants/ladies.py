from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import gettext_lazy as _

from games.rules.deal import Options

if TYPE_CHECKING:
    from django_stubs_ext import StrPromise


class LadyText(NamedTuple):
    name: "StrPromise"
    rule: "StrPromise"


LADY_TEXTS = {
    "lake": LadyText(
        _("Lady of the Lake"),
        _(
            "After quests 2, 3 and 4, her holder privately learns the side of someone who has "
            "never held her, and hands her to them."
        ),
    ),
    "sea": LadyText(
        _("Lady of the Sea"),
        _(
            "After quests 2, 3 and 4, her holder privately learns the side of someone who has "
            "never held her, with their role if they show as Evil, and hands her to them."
        ),
    ),
    "rain": LadyText(
        _("Ref of the Rain"),
        _(
            "After each failed quest, its holder privately learns the side of someone who has "
            "never held it, and hands it to them."
        ),
    ),
    "sire": LadyText(
        _("Sire of the Sea"),
        _(
            "After quests 2, 3 and 4, its holder hands it to someone who has never held it, who "
            "privately learns the giver's side."
        ),
    ),
}


def lady_name(options: Options) -> str:
    """That of the one in play."""
    assert options.lady_in_play is not None
    return str(LADY_TEXTS[options.lady_in_play.key].name)
