"""Who lives in the town: the named cast, residents in camps, bridges, outsiders and bots."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from random import Random
from typing import Any

from analytics.demos.town.script import read_writing

BRIDGES = 8
NEWCOMERS = 4
LONERS = 5
_EVE_OF_THE_YEAR = datetime(2024, 12, 31, tzinfo=UTC)
_MOST_DRAWS = 10_000
_LONGEST_HANDLE = 15


@dataclass(frozen=True)
class Camp:
    key: str  # what scripts call it
    name: str
    residents: int
    neighbourhood: str
    nickname: str  # a word that members put in their handles


@dataclass(eq=False)
class Account:
    handle: str
    name: str
    role: str
    camp: Camp | None
    neighbourhood: str | None
    created: datetime
    verified: bool
    status: float  # draws followers; 1 is typical
    activity: float  # draws lines to say; 1 is typical
    follows_sought: int
    follow_back_habit: float  # in log-odds
    followers_elsewhere: int
    following_elsewhere: int
    lower_case: bool
    emoji_habit: float
    hashtag_habit: float
    group: str | None = None  # a kind of bot, or a circle of outsiders
    courts: str | None = None  # the key of the camp that a bot mostly follows

    @property
    def chats(self) -> bool:
        """Whether it may say any line of its camp, and not only those written for it."""
        return self.role in {"resident", "bridge"} and self.camp is not None


def populate(random: Random) -> list[Account]:
    writing = read_writing("people.toml")
    camps = {key: Camp(key, **camp) for key, camp in writing["camps"].items()}
    registry = _Registry(writing, list(camps.values()), random)
    residents = [registry.resident(camp) for camp in camps.values() for _ in range(camp.residents)]
    return [
        *residents,
        *(registry.bridge(camp) for camp in (2 * list(camps.values()))[:BRIDGES]),
        *(registry.newcomer(camp) for camp in random.sample(list(camps.values()), NEWCOMERS)),
        *(registry.loner() for _ in range(LONERS)),
        *(registry.cast_member(camps.get(row.pop("camp", "")), **row) for row in writing["cast"]),
        *(bot for kind in writing["bots"] for bot in registry.bots(**kind)),
    ]


class _Registry:
    """Makes accounts, and never gives out a name or a handle twice."""

    def __init__(self, writing: dict[str, Any], camps: list[Camp], random: Random) -> None:
        self._random = random
        self._first_names = writing["first_names"].split()
        self._surnames = writing["surnames"].split()
        self._neighbourhoods = [camp.neighbourhood for camp in camps]
        self._taken = {member["handle"] for member in writing["cast"]}

    def resident(self, camp: Camp | None) -> Account:
        return self._account(*self._fresh_identity(camp), "resident", camp)

    def bridge(self, camp: Camp) -> Account:
        """Of ordinary standing, so that counting ties does not find it."""
        account = self.resident(camp)
        account.role, account.status, account.follows_sought = "bridge", 0.6, 2
        account.activity = self._random.uniform(1, 2)
        return account

    def newcomer(self, camp: Camp) -> Account:
        """Innocent, but as new, unknown and eager to follow as a bot."""
        account = self.resident(camp)
        first_name = account.name.split()[0].lower()
        account.handle = f"{first_name}{self._random.randrange(10_000, 100_000)}"
        account.created = self._days_before_the_year(1, 40)
        account.status, account.follows_sought = 0.1, 18
        account.followers_elsewhere = self._random.randrange(3, 25)
        account.following_elsewhere = self._random.randrange(300, 700)
        return account

    def loner(self) -> Account:
        account = self.resident(None)
        account.role = "outsider"
        return account

    def cast_member(
        self,
        camp: Camp | None,
        handle: str,
        name: str,
        role: str,
        status: float = 1,
        verified: bool = False,
        circle: str | None = None,
    ) -> Account:
        account = self._account(handle, name, role, camp, status)
        account.verified, account.group = verified, circle
        account.follow_back_habit -= 1
        return account

    def bots(
        self, kind: str, handles: list[str], names: list[str], follows: int, courts: str
    ) -> Iterator[Account]:
        """Accounts opened in one batch, with nearly the same profile."""
        random = self._random
        opened = self._days_before_the_year(5, 60)
        following = random.randrange(900, 2400)
        for handle, name in zip(handles, names, strict=True):
            bot = self._account(handle, name, "bot", None, status=0.05)
            bot.group, bot.courts, bot.neighbourhood = kind, courts, None
            bot.created = opened + timedelta(minutes=random.randrange(90))
            bot.follows_sought = follows + random.randrange(5)
            bot.followers_elsewhere = random.randrange(4, 40)
            bot.following_elsewhere = following + random.randrange(60)
            yield bot

    def _account(
        self, handle: str, name: str, role: str, camp: Camp | None, status: float | None = None
    ) -> Account:
        random = self._random
        sociability = min(random.lognormvariate(0, 0.6), 3.5)
        status = status or sociability * random.lognormvariate(0, 0.6)
        habit = random.gauss(0, 1.3)
        lives_with_camp = camp is not None and random.random() < 0.6
        return Account(
            handle=handle,
            name=name,
            role=role,
            camp=camp,
            neighbourhood=camp.neighbourhood
            if camp and lives_with_camp
            else random.choice(self._neighbourhoods),
            created=self._days_before_the_year(120, 5000),
            verified=status > 2.5 and random.random() < 0.4,
            status=status,
            activity=sociability * random.lognormvariate(0, 0.85),
            follows_sought=max(2, round(7.5 * sociability)),
            follow_back_habit=habit,
            followers_elsewhere=round(110 * status * random.lognormvariate(0, 0.45)),
            following_elsewhere=round(150 * random.lognormvariate(0.3 * habit, 0.45)),
            lower_case=random.random() < 0.1,
            emoji_habit=random.choice([0, 0, 0.15, 0.3, 0.6]),
            hashtag_habit=random.choice([0, 0.25, 0.5, 0.8]),
        )

    def _days_before_the_year(self, fewest: int, most: int) -> datetime:
        return _EVE_OF_THE_YEAR - timedelta(days=self._random.randint(fewest, most))

    def _fresh_identity(self, camp: Camp | None) -> tuple[str, str]:
        random = self._random
        for _ in range(_MOST_DRAWS):
            first, last = random.choice(self._first_names), random.choice(self._surnames)
            handles = [
                f"{first}{last}",
                f"{first}_{last}",
                f"{first[0]}{last}",
                f"{first}_{last[0]}",
                f"{last}_{first[0]}",
                f"{first}{last[0]}{random.randrange(58, 99)}",
                f"{camp.nickname}_{first}" if camp else f"just_{first}",
            ]
            handle, name = random.choice(handles).lower(), f"{first} {last}"
            if len(handle) <= _LONGEST_HANDLE and self._taken.isdisjoint([handle, name]):
                self._taken.update([handle, name])
                return handle, name
        raise RuntimeError("The town has run out of names.")
