"""Counts and lists as they read in a sentence."""

from collections.abc import Sequence


def counted(number: int, one: str, many: str | None = None) -> str:
    """Such as "1 row" and "2 rows". Give both forms where a verb must agree too."""
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))
