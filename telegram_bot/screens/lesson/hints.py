"""A lesson's hints. They rest on the Fails and on the learner's being Good, and on nothing else."""

from django.utils.translation import gettext as _

from games.inference.lesson.proofs import FailProofs
from games.inference.lesson.topics import has_move, latest_news
from games.rules.board import Phase, QuestPlayed
from games.rules.view import PlayerView
from games.wording.lists import either
from games.wording.names import Naming


def result_hint(view: PlayerView, names: Naming) -> str:
    """What a quest that has just failed tells them."""
    quest, me = latest_news(view.board), view.me.seat
    if not isinstance(quest, QuestPlayed) or quest.succeeded:
        return ""
    sentences, evil = [], FailProofs(view).surely_evil
    mates = [seat for seat in quest.team if seat != me]
    if me in quest.team and quest.fails == 1 and not set(evil) - set(mates):
        text = _("You played Success, so the Fail came from %(names)s.")
        sentences.append(text % {"names": either([names([seat]) for seat in mates])})
    elif evil:
        sentences.append(_("Proved Evil by the Fails: %(names)s.") % {"names": names(evil)})
    if view.board.needs_one(success=False):
        sentences.append(_("One more failed quest, and Evil wins."))
    return _marked(" ".join(sentences))


def move_hint(view: PlayerView, names: Naming) -> str:
    if view.board.phase is Phase.ASSASSIN:
        return _marked(_("You are not Merlin, so if the assassin names you, you win."))
    if not has_move(view):
        return ""
    if view.board.phase is Phase.PROPOSE:
        return _marked(_team_hint(view, names))
    if view.board.phase is Phase.VOTE:
        return _marked(_vote_hint(view, names))
    return _marked(_("You are Good, so press <b>Success</b>."))


def _team_hint(view: PlayerView, names: Naming) -> str:
    board = view.board
    if False not in board.results:
        return _("Include yourself: you know that you are Good.")
    mates = FailProofs(view).safest_mates(board.team_size(board.open_quests[0]))
    text = _("Pick yourself and %(names)s: no team looks safer.")
    return text % {"names": names(mates)}


def _vote_hint(view: PlayerView, names: Naming) -> str:
    board, proofs = view.board, FailProofs(view)
    team, is_on_it = board.team, view.me.seat in board.team
    safety = proofs.safety(team)
    if board.is_last_proposal:
        return _("Approve it, whoever is on it.")
    if evil := [seat for seat in proofs.surely_evil if seat in team]:
        return _("Reject: the Fails prove that %(name)s is Evil.") % {"name": names(evil[:1])}
    if len(team) == 3 and not is_on_it:
        return _("Reject: only two others are Good, so a team of three needs you.")
    if safety == 0:
        return _("Reject: the Fails prove that someone on it is Evil.")
    if safety == 1:
        return _("Approve: the Fails prove that they are all Good.")
    if safety < proofs.safety(proofs.safest_mates(len(team))):
        if is_on_it:
            return _("Reject? Another team looks safer.")
        return _("Reject? A team with you looks safer.")
    return (
        _("Approve? No team looks safer.")
        if board.history
        else _("Approve? You are on it, and nothing is known yet.")
    )


def _marked(hint: str) -> str:
    return hint and "💡 " + hint
