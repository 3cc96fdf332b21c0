"""Where files can be read in several ways: which way was taken, or the question to ask."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from visrec.errors import InputError


class Fork(NamedTuple):
    """One question about a collection, and the reading that was taken."""

    option: str  # the keyword of read_collection that decides
    question: str
    readings: dict[str, str]  # what each value of the option gives, the likeliest first
    taken: str  # empty while the question is open

    @property
    def in_use(self) -> str:
        return self.taken or next(iter(self.readings))


class AmbiguousError(InputError):
    """The files can be read in several ways, and nothing in them says which is meant."""

    def __init__(self, fork: Fork) -> None:
        super().__init__(fork)
        self.fork = fork

    def __str__(self) -> str:
        option, question, readings, _ = self.fork
        ways = (f'{option}="{value}" for {words}' for value, words in readings.items())
        return f"{question} Pass {'; or '.join(ways)}."


@dataclass
class Choices:
    """The caller's answers by option, and the forks and warnings met while reading."""

    given: Mapping[str, str | None] = field(default_factory=dict)
    forks: dict[str, Fork] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)

    def decide(self, option: str, question: str, readings: dict[str, str], plain: str = "") -> str:
        """The caller's answer, or else the `plain` one. With neither, the caller is asked."""
        fork = Fork(option, question, readings, self.given.get(option) or plain)
        if fork.taken not in readings:
            raise AmbiguousError(fork)
        self.forks[option] = fork
        return fork.taken


def some(names: list[str]) -> str:
    """The first few different names, to show in a question."""
    names = list(dict.fromkeys(names))
    return ", ".join(names[:3]) + (f" and {len(names) - 3:,} more" if len(names) > 3 else "")
