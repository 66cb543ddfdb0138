import io
from datetime import timedelta

import pytest
import time_machine
from django.contrib.auth.models import User
from django.utils import timezone

from games.jobs import queuing, running
from games.jobs.queuing import discard_expired, queue_job, queue_needed
from games.jobs.running import run_jobs, take_turn
from games.jobs.work import kinds
from games.models import Job, JobChunk, JobState, Player
from games.models.job import LEASE
from games.refused import Refused
from tests.support.games.jobs import Enrol


@pytest.fixture(autouse=True)
def enrolling(db, monkeypatch):
    monkeypatch.setitem(kinds(), "Enrol", Enrol)


def staff(name):
    return User.objects.create(username=name, is_staff=True)


def enrolled():
    return [player.name for player in Player.objects.order_by("pk")]


def fresh(job):
    return Job.objects.get(pk=job.pk)


def after(time):
    return time_machine.travel(timezone.now() + time)


def between_steps(monkeypatch, happen):
    steps = Enrol.steps

    def interrupted(self, run):
        for _step in steps(self, run):
            happen()
            yield

    monkeypatch.setattr(Enrol, "steps", interrupted)


def test_a_job_runs_to_its_end_and_its_input_goes():
    job = queue_job(Enrol("a"), file=io.BytesIO(b"input"))
    run_jobs()
    assert (fresh(job).state, fresh(job).share, enrolled()) == (JobState.DONE, 1, ["a"] * 3)
    assert not JobChunk.objects.exists()


def test_the_same_request_is_queued_once():
    ann = staff("ann")
    jobs = [queue_job(Enrol("a"), owner=ann, file=io.BytesIO(data)) for data in (b"1", b"1", b"2")]
    assert jobs[0] == jobs[1] != jobs[2]
    assert queue_job(Enrol("a"), owner=staff("bob"), file=io.BytesIO(b"1")) not in jobs


def test_of_two_requests_that_arrive_together_one_is_queued():
    class Overtaken(io.BytesIO):
        def read(self, size):
            if Job.objects.count() == 1:
                queue_job(Enrol("a"), file=io.BytesIO(b"1"))
            return super().read(size)

    assert queue_job(Enrol("a"), file=Overtaken(b"1")) == Job.objects.get()
    assert JobChunk.objects.count() == 1


def test_owners_take_turns_however_many_jobs_each_has(monkeypatch):
    monkeypatch.setattr(running, "TURN_SECONDS", 0)
    ann, bob = staff("ann"), staff("bob")
    for name, owner in (("a", ann), ("A", ann), ("b", bob)):
        queue_job(Enrol(name), owner=owner)
    run_jobs()
    assert "".join(enrolled()) == "abAbabAaA"


def test_others_have_turns_within_a_stretch_that_cannot_be_put_aside(monkeypatch):
    class Stretch(Enrol):
        def steps(self, run):
            for number in range(2):
                Player.objects.create(name=self.name, record_key=str(number))
                run.report(number / 2)
            yield

    monkeypatch.setitem(kinds(), "Stretch", Stretch)
    monkeypatch.setattr(running, "TURN_SECONDS", 0)
    queue_job(Stretch("a"), owner=staff("ann"))
    queue_job(Enrol("b"), owner=staff("bob"))
    take_turn(running.waiting().first())
    assert "".join(enrolled()) == "abab"


@pytest.mark.parametrize("wait", [LEASE, -timedelta(hours=1)], ids=["later", "clock set back"])
def test_a_killed_runners_job_carries_on_when_its_lease_is_over(monkeypatch, wait):
    job = queue_job(Enrol("a"))
    with monkeypatch.context() as patch, pytest.raises(SystemExit):  # noqa: PT012
        between_steps(patch, exit)
        run_jobs()
    run_jobs()
    assert enrolled() == ["a"]
    with after(wait):
        run_jobs()
    assert (fresh(job).state, enrolled()) == (JobState.DONE, ["a"] * 3)


def test_a_runner_that_has_lost_its_job_writes_nothing_more(monkeypatch):
    job = queue_job(Enrol("a"))
    between_steps(monkeypatch, lambda: Job.objects.update(holder="another"))
    take_turn(job)
    assert (fresh(job).holder, enrolled()) == ("another", ["a"])


def test_being_told_to_stop_is_no_crash(monkeypatch):
    def stop():
        raise KeyboardInterrupt

    job = queue_job(Enrol("a"))
    between_steps(monkeypatch, stop)
    with pytest.raises(KeyboardInterrupt):
        run_jobs()
    assert (running.waiting().get(), fresh(job).crashes) == (job, 0)


def test_a_job_that_keeps_breaking_is_given_up_and_keeps_its_whole_steps(caplog):
    job = queue_job(Enrol("a", breaks_at=2))
    run_jobs()
    assert (fresh(job).failure, enrolled()) == (running.GAVE_UP, ["a"] * 2)
    assert caplog.text.count("ValueError: broken") == running.MOST_CRASHES


def test_a_refusal_is_the_jobs_message():
    job = queue_job(Enrol("a", count=0))
    run_jobs()
    assert fresh(job).failure == "There is nobody to enrol."


def test_a_job_stops_when_its_owner_is_shut_out():
    job = queue_job(Enrol("a"), owner=staff("ann"))
    User.objects.update(is_active=False)
    run_jobs()
    assert (fresh(job).state, enrolled()) == (JobState.FAILED, [])


def test_needed_work_is_queued_once_and_rests_after_a_failure():
    Player.objects.create(name="wants a broken job")
    queue_needed()
    queue_needed()
    run_jobs()
    assert Job.objects.get().state == JobState.FAILED
    with after(queuing.RETRY_NEEDED_AFTER):
        queue_needed()
    assert queuing.queued().count() == 1


def test_an_owner_has_few_jobs_and_they_expire():
    ann = staff("ann")
    for number in range(queuing.KEPT_AN_OWNER + 3):
        queue_job(Enrol(str(number), count=1), owner=ann)
        run_jobs()
    for name in "abc":
        queue_job(Enrol(name), owner=ann)
    with pytest.raises(Refused, match="3 jobs under way"):
        queue_job(Enrol("d"), owner=ann)
    assert Job.objects.count() == queuing.KEPT_AN_OWNER + 3
    with after(queuing.KEEP):
        discard_expired()
    assert Job.objects.count() == 3


def test_organisers_together_can_store_only_so_much(monkeypatch, admin_user):
    monkeypatch.setattr(queuing, "ORGANISERS_BYTES", 5)
    queue_job(Enrol("a"), owner=staff("ann"), file=io.BytesIO(b"a long file"))
    with pytest.raises(Refused, match="too many files"):
        queue_job(Enrol("b"), owner=staff("bob"))
    assert queue_job(Enrol("c"), owner=admin_user)
