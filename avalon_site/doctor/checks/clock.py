"""This machine's clock, against Telegram's and the database server's."""

import time
from dataclasses import dataclass

from avalon_site.doctor.findings import Finding, failure, ok, unchecked, warning

# Players count down to a deadline on their own phones, and a turn can be ten seconds.
TOLERANCE = 5


@dataclass(frozen=True)
class Reading:
    """Another machine's time, taken at some moment between `asked_at` and now."""

    # Seconds by which our clock is certainly ahead, or behind if negative.
    ahead: float

    @classmethod
    def of(cls, theirs: float, *, asked_at: float, precision: float = 0) -> "Reading":
        return cls(max(asked_at - theirs - precision, 0) + min(time.time() - theirs, 0))

    @property
    def is_off(self) -> bool:
        return abs(self.ahead) > TOLERANCE

    def __str__(self) -> str:
        return f"{abs(self.ahead):,.0f} s {'ahead of' if self.ahead > 0 else 'behind'}"


def check(telegram: Reading | None, database: Reading | None) -> Finding:
    fix = "Switch on time synchronisation on {}: sudo timedatectl set-ntp true"
    if telegram and telegram.is_off:
        text = f"It is {telegram} Telegram's, so players are shown wrong deadlines."
        return failure(text, fix.format("this machine"))
    if database and database.is_off:
        return warning(f"It is {database} the database server's.", fix.format("both machines"))
    others = ["Telegram's"] * bool(telegram) + ["the database server's"] * bool(database)
    if not others:
        return unchecked("There is no other clock to compare it with.")
    return ok(f"Within {TOLERANCE} s of {' and '.join(others)}.")
