from telegram_bot.models import Delivery, Priority, Traffic


def test_what_was_queued_waits_in_the_right_line(frozen):
    def places(*kinds, **where):
        queued = Delivery.objects.filter(kind__in=kinds, **where)
        return set(queued.values_list("priority", "traffic"))

    assert places("step", chat_id__lt=0) == places("role") == {(Priority.STEP, Traffic.GAMES)}
    assert places("your_move") == {(Priority.UNASKED, Traffic.PROMPTS)}
    against_computers = {(Priority.SPARE, Traffic.SOLO)}
    assert places("reminder", "mention") - against_computers == {(Priority.SPARE, Traffic.UPKEEP)}
    assert places("say", chat_id__lt=0) == {(Priority.REPLY, Traffic.REPLIES)}
