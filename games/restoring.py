"""Live games after a restore. Their chats may have gone on since the backup was made."""

from django.db.models import F
from django.utils import timezone

from games.models import Game
from games.models.game import LIVE


def resume_live_games() -> None:
    """Call it in the restore's transaction, once every row is in place."""
    Game.objects.filter(status__in=LIVE).update(
        announcements=F("announcements") + 1, changed_at=timezone.now()
    )
