from dataclasses import dataclass


@dataclass(frozen=True)
class Rate:
    """How often something happened, with the count that it rests on."""

    hits: int = 0
    total: int = 0

    def __add__(self, other: "Rate") -> "Rate":
        return Rate(self.hits + other.hits, self.total + other.total)

    def __bool__(self) -> bool:
        return self.total > 0

    @property
    def percent(self) -> int:
        return round(100 * self.hits / self.total) if self.total else 0

    @property
    def misses(self) -> int:
        return self.total - self.hits
