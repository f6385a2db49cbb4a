"""Who takes part in the simulated hashtag, and who hears whom."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import accumulate
from random import Random
from typing import Any

CAMPS = ("close", "open")

_SIZES = {"resident": 3600, "ring": 12, "fan": 40}
_CIRCLES = 12  # of acquaintances, in each camp
_SPANISH = 0.38


@dataclass(frozen=True)
class Account:
    handle: str
    name: str | None
    followers: int
    following: int
    verified: bool
    camp: str | None
    language: str
    role: str


class Crowd:
    def __init__(self, writing: dict[str, Any], random: Random) -> None:
        self._random = random
        self.named = {
            handle: Account(
                handle,
                hub["name"],
                hub["followers"],
                300,
                True,
                hub.get("camp"),
                hub["language"],
                "hub",
            )
            for handle, hub in writing["hubs"].items()
        }
        for handle, camp in (
            (writing["ring"]["mouthpiece"], "open"),
            (writing["fans"]["of"], None),
        ):
            self.named[handle] = Account(handle, None, 2500, 150, False, camp, "en", "source")
        roles = [role for role, size in _SIZES.items() for _ in range(size)]
        random.shuffle(roles)
        self._all = [self._born(writing, number, role) for number, role in enumerate(roles)]
        self._circle = {each: (each.camp, random.randrange(_CIRCLES)) for each in self._all}
        pools: dict[object, list[Account]] = defaultdict(list)
        for account in self._all:
            pools[account.camp].append(account)
            pools[self._circle[account]].append(account)
        # In each, a few accounts do much and most do little.
        activity = {each: min(random.paretovariate(1.1), 40) for each in self._all}
        self._pools = {
            key: (pool, list(accumulate(activity[each] for each in pool)))
            for key, pool in pools.items()
        }

    def _born(self, writing: dict[str, Any], number: int, role: str) -> Account:
        random = self._random
        is_spanish = random.random() < _SPANISH
        words = (writing["handles"][is_spanish], writing["endings"])
        return Account(
            handle="_".join(random.choice(each.split()) for each in words) + str(number + 10),
            name=None,
            followers=int(random.lognormvariate(5.2, 1.2)),
            following=int(random.lognormvariate(5.6, 0.8)),
            verified=False,
            camp="open" if role == "ring" else random.choice(CAMPS),
            language="es" if is_spanish else "en",
            role=role,
        )

    def some(self, role: str, turnout: float) -> list[Account]:
        return [each for each in self._all if each.role == role and self._random.random() < turnout]

    def anyone(self, pool: object) -> Account:
        """From a camp or a circle, the active likelier."""
        accounts, weights = self._pools[pool]
        return self._random.choices(accounts, cum_weights=weights)[0]

    def _hearer(self, author: Account, across: float) -> Account:
        random = self._random
        if author.camp is None or random.random() < across:
            return self.anyone(random.choice([camp for camp in CAMPS if camp != author.camp]))
        is_local = author in self._circle and random.random() < 0.7
        return self.anyone(self._circle[author] if is_local else author.camp)

    def audience(self, author: Account, size: int) -> list[Account]:
        """Those who repost: nearly all from the author's camp, and more in their language."""
        found: dict[Account, None] = {}
        while len(found) < size:
            account = self._hearer(author, across=0.03)
            understands = account.language == author.language or self._random.random() < 0.5
            if account != author and understands:
                found[account] = None
        return list(found)

    def respondent(self, author: Account) -> Account:
        while (account := self._hearer(author, across=0.35)) == author:
            pass
        return account
