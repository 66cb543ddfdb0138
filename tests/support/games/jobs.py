"""A kind of job for the tests of the framework: it makes one player a step."""

from games.jobs.work import Work
from games.models import Player
from games.refused import Refused


class Enrol(Work):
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
