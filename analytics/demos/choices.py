"""Lines with a choice of wordings, as the simulated demos are written."""

import re
from random import Random

_INNERMOST_CHOICE = re.compile(r"\{([^{}]*)\}")


def one_wording(line: str, random: Random) -> str:
    """`{a|b}` becomes a or b, and may nest."""
    replaced = 1
    while replaced:
        line, replaced = _INNERMOST_CHOICE.subn(lambda it: random.choice(it[1].split("|")), line)
    return line
