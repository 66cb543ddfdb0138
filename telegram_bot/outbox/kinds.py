"""Every kind of message that can wait in the outbox."""

import msgspec

from telegram_bot.models import Delivery
from telegram_bot.outbox.messages import (
    admins,
    claims,
    dashboard,
    greeting,
    replies,
    reports,
    setup,
)
from telegram_bot.outbox.messages.filling.calls import AreYouReady, GameCall, YouAreSeated
from telegram_bot.outbox.messages.filling.mentions import LobbyMentions
from telegram_bot.outbox.messages.filling.topics import SecondTopic
from telegram_bot.outbox.messages.game import (
    mentions,
    picture,
    private,
    solo,
    steps,
    tidying,
)
from telegram_bot.outbox.messages.leagues import corrections, results, rounds, seasons
from telegram_bot.outbox.messages.seat import edits, prompts, review, standing
from telegram_bot.outbox.queuing import Outgoing

KINDS: tuple[type[Outgoing], ...] = (
    replies.Say,
    admins.AdminLookup,
    admins.AdminRefresh,
    admins.MemberLookup,
    dashboard.DashboardLink,
    greeting.Greeting,
    greeting.UpgradeMark,
    steps.NewStep,
    steps.Repost,
    steps.Refresh,
    steps.NameAwaited,
    steps.Probe,
    solo.LeftTable,
    claims.ClaimNews,
    reports.ReportToAdmin,
    setup.HostsSetup,
    setup.SetupClosed,
    tidying.Tidy,
    tidying.Pin,
    tidying.Unpin,
    picture.FinalPicture,
    picture.GroupHistory,
    picture.PrivateHistory,
    private.YourRole,
    private.YouLearned,
    private.YourGames,
    prompts.YourMove,
    prompts.PrivateReminder,
    prompts.YourStatus,
    prompts.YourEnding,
    review.YourReview,
    edits.RefreshPrompt,
    edits.RetirePrompt,
    edits.DropButtons,
    mentions.GroupReminder,
    standing.SeatOnOffer,
    standing.SeatTaken,
    standing.ErasureStands,
    standing.StepCopy,
    GameCall,
    YouAreSeated,
    AreYouReady,
    LobbyMentions,
    SecondTopic,
    seasons.SeasonOpened,
    seasons.SeasonWon,
    seasons.EntryDecided,
    seasons.EntriesWaiting,
    seasons.DoublesWaiting,
    seasons.MadeOrganiser,
    seasons.OrganiserLink,
    results.ResultLink,
    results.ResultsWaiting,
    results.ResultDecided,
    rounds.CheckInOpened,
    rounds.CheckInCount,
    rounds.TablesDrawn,
    rounds.YourTable,
    rounds.TableTopic,
    rounds.RoundMoved,
    rounds.RoundOver,
    rounds.RoundNeedsYou,
    corrections.SeasonReopened,
    corrections.GameVoided,
)
_BY_TAG = {kind.tag: kind for kind in KINDS}


def decode(delivery: Delivery) -> Outgoing:
    """Raises msgspec.ValidationError for one that is damaged, or of an unknown kind."""
    if delivery.kind not in _BY_TAG:
        raise msgspec.ValidationError("Unknown kind of delivery")
    return msgspec.convert(delivery.payload, _BY_TAG[delivery.kind])
