"""Running jobs in the test's own process, and a kind of job to test the framework with."""

from games.jobs.held import go_ahead
from games.jobs.running import run_jobs
from games.jobs.work import Work, work_of
from games.leagues.services.results.imports import upload_games
from games.models import Job, JobState, Player
from games.refused import Refused


def finished(job):
    """Its work, once it is done."""
    run_jobs()
    job.refresh_from_db()
    assert (job.has_ended, job.failure) == (True, "")
    return work_of(job)


def confirmed_upload(season, file, *, by):
    return go_ahead(upload_games(season, file, by=by))


def report_after(client, response):
    """The page that a form leads to, once any job that it started is confirmed and has ended."""
    if response.status_code == 302 and Job.objects.filter(state=JobState.HELD).exists():
        assert "A preview." in client.get(response.url).text
        response = client.post(response.url, {"do": "confirm"})
    run_jobs()
    return (client.get(response.url) if response.status_code == 302 else response).text


class Enrol(Work):
    """Makes one player a step."""

    title = "Enrol players"

    name: str
    count: int = 3
    breaks_at: int | None = None
    done: int = 0

    def steps(self, run):
        if not self.count:
            raise Refused("There is nobody to enrol.")
        while self.done < self.count:
            with run.step((self.done + 1) / self.count):
                Player.objects.create(name=self.name, record_key=f"{self.name} {self.done}")
                if self.done == self.breaks_at:
                    raise ValueError("broken")
                self.done += 1
            yield

    def is_allowed(self, owner):
        return True

    @classmethod
    def needed(cls):
        if Player.objects.filter(name="wants a broken job").exists():
            yield cls("needed", breaks_at=0)
