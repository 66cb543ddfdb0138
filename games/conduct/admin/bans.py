from dataclasses import dataclass

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern

from games.access.accounts import player_of
from games.access.models import Adminship
from games.access.sight import administered_groups
from games.conduct.admin.ban_form import BanForm
from games.conduct.admin.listing import ConductAdmin
from games.conduct.models import Ban, BanQuerySet
from games.conduct.services import bans
from games.conduct.sight import visible_bans
from games.models import Player
from games.models.loaded_game import LoadedGame
from games.refused import Refused

_LIST = "admin:conduct_ban_changelist"


@dataclass(frozen=True)
class _SiteAsker:
    player_if_known: Player | None
    # Their user name, if they are no player.
    staff: str
    is_admin = True

    @classmethod
    def of(cls, request: HttpRequest) -> "_SiteAsker":
        player = player_of(request.user)
        return cls(player, "" if player else request.user.get_username())

    def is_playing_at(self, loaded: LoadedGame) -> bool:
        """A site's admin with no Telegram account of their own here could be anyone."""
        return self.player_if_known is None or loaded.has_sat(self.player_if_known)


@admin.register(Ban)
class BanAdmin(ConductAdmin):
    icon = "block"

    def visible(self, request: HttpRequest) -> BanQuerySet:
        return visible_bans(request)

    def listed(self, request: HttpRequest) -> QuerySet[Ban]:
        every = self.visible(request)
        return every if request.GET.get("ended") else every.in_force()

    def get_urls(self) -> list[URLPattern]:
        return [
            *super().get_urls(),
            self.route("new/", self.ban_view, "new"),
            self.route("<int:object_id>/lift/", self.lift_view, "lift"),
        ]

    def ban_view(self, request: HttpRequest) -> HttpResponse:
        form = BanForm(
            administered_groups(request), request.POST or None, initial=request.GET.dict()
        )
        if form.is_valid():
            try:
                messages.success(request, _ban(form, _SiteAsker.of(request)))
                return redirect(_LIST)
            except bans.BanChanged as changed:
                form.ask_again(changed.standing)
            except Refused as refusal:
                form.add_error("person", str(refusal))
        return self.show(request, "new_ban", "Ban someone", form=form)

    def lift_view(self, request: HttpRequest, object_id: int) -> HttpResponse:
        ban, asker = get_object_or_404(self.visible(request), pk=object_id), _SiteAsker.of(request)
        if request.method != "POST":
            return redirect(_LIST)
        seen = request.POST.get("seen", ban.version)
        try:
            kick_stays = bans.lift(ban.group, ban.player, asker, staff=asker.staff, seen=seen)
        except Refused:
            ban.refresh_from_db()
            changed = f"Not lifted yet: {ban.author} has just changed that ban."
            messages.error(request, changed if ban.is_in_force else "That ban had already ended.")
        else:
            but = bans.kick_stays_text() if kick_stays else ""
            messages.success(request, f"{ban.player} may play in {ban.group} again. {but}".strip())
        return redirect(_LIST)


def _ban(form: BanForm, asker: _SiteAsker) -> str:
    """Returns what to tell the admin."""
    group, player = form.cleaned_data["group"], form.cleaned_data["person"]
    done = bans.ban(
        group,
        player,
        asker,
        is_admin=Adminship.objects.filter(group=group, account__player=player).exists(),
        length=form.cleaned_data["length"],
        reason=form.cleaned_data["reason"],
        staff=asker.staff,
        seen=form.cleaned_data["seen"],
    )
    text = f"The ban on {player} is changed." if done.is_change else f"{player} is banned."
    if done.keeps_seat:
        text += (
            " They keep their seat in a game in which you may be their opponent."
            " An admin who is not playing can /kick them in the chat."
        )
    return text
