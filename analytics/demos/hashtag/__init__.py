"""#AlmadraBridge: three simulated days of a quarrel, shaped like a real export. Always the same."""

import tomllib
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any

import pandas as pd

from analytics.core.dataset import Dataset
from analytics.demos.choices import one_wording
from analytics.demos.hashtag.crowd import CAMPS, Account, Crowd
from analytics.io.readers.post_ties import with_post_ties

SEED = 2026

_START = pd.Timestamp("2026-05-12", tz="UTC")
_HOUR, _DAYS = 3600, 3
# Tenths of the busiest hour, from midnight.
_BY_HOUR = (2, 1, 0.5, 0.3, 0.3, 0.6, 2, 5, 8, 9, 8, 8, 9, 9, 7, 7, 8, 9, 10, 10, 10, 9, 7, 4)
_OPENERS, _HUB_POSTS, _RUMOURS = 1100, 45, 45
_RING_BURSTS, _PROGRAMMES = 14, 16


@dataclass(frozen=True, eq=False)
class Post:
    author: Account
    time: float  # in seconds from the start
    text: str
    claim: str | None = None
    reply_to: "Post | None" = None
    repost_of: "Post | None" = None


class _Quarrel:
    def __init__(self, writing: dict[str, Any], random: Random) -> None:
        self.writing, self.random = writing, random
        self.crowd = Crowd(writing, random)
        self.posts: list[Post] = []

    def moment(self) -> float:
        hour = self.random.choices(range(24 * _DAYS), _BY_HOUR * _DAYS)[0]
        return max(hour + self.random.random(), 8.2 + 6 * self.random.random()) * _HOUR

    def open(self, author: Account, time: float, line: str, claim: str) -> Post:
        random, tags = self.random, self.writing["tags"]
        text = f"{one_wording(line, random)} {tags['all']}"
        if author.camp:
            text = text.replace("<link>", random.choice(self.writing["links"][author.camp]))
            text += f" {tags[author.camp][author.language]}" * (random.random() < 0.15)
        self.posts.append(Post(author, time, text, claim))
        return self.posts[-1]

    def opinion(self, author: Account) -> Post:
        time = self.moment()
        lines = self.writing["openers"][author.camp][author.language][int(time // (24 * _HOUR))]
        return self.open(author, time, self.random.choice(lines), "opinion")

    def repost(self, post: Post, by: Account, delay: float) -> None:
        text = f"RT @{post.author.handle}: {post.text}"
        self.posts.append(Post(by, post.time + delay, text, post.claim, repost_of=post))

    def spread(self, post: Post, reposts: int) -> None:
        for account in self.crowd.audience(post.author, reposts):
            self.repost(post, account, 20 + self.random.lognormvariate(8.3, 1.1))

    def discuss(self, root: Post, replies: int) -> None:
        """Two who disagree keep answering each other, and most of all under a false claim."""
        random, thread = self.random, [root]
        persistence = 0.75 if root.claim == "false" else 0.4
        for _ in range(replies):
            parent = thread[-1] if random.random() < persistence else random.choice(thread[:3])
            if parent.reply_to and random.random() < 0.7:
                author = parent.reply_to.author
            else:
                author = self.crowd.respondent(parent.author)
            author = self.crowd.respondent(parent.author) if author.role == "hub" else author
            stance = "agree" if author.camp == parent.author.camp else "object"
            line = random.choice(self.writing["replies"][stance][author.language])
            text = f"@{parent.author.handle} {one_wording(line, random)}"
            time = parent.time + 30 + random.lognormvariate(6.3, 1)
            thread.append(Post(author, time, text, root.claim, reply_to=parent))
        self.posts += thread[1:]

    def unfold(self) -> None:
        random, crowd, writing = self.random, self.crowd, self.writing
        for event in writing["events"]:
            author = crowd.named[event["author"]]
            post = self.open(author, event["hour"] * _HOUR, event["text"], event["claim"])
            self.spread(post, event["reposts"])
            self.discuss(post, event["replies"])
        partisans = [each for each in crowd.named.values() if each.role == "hub" and each.camp]
        for _ in range(_HUB_POSTS):
            post = self.opinion(random.choice(partisans))
            self.spread(post, min(int(18 * random.paretovariate(1.6)), 200))
            self.discuss(post, random.randrange(6))
        for _ in range(_OPENERS):
            post = self.opinion(crowd.anyone(random.choice(CAMPS)))
            self.spread(post, min(int(1.4 * random.paretovariate(1.3)) - 1, 60))
            self.discuss(post, min(int(0.7 * random.paretovariate(1.4)), 15))
        for _ in range(_RUMOURS):
            author = crowd.anyone(random.choice(CAMPS))
            line = writing["rumours"][author.camp][author.language]
            post = self.open(author, self.moment(), line, "false")
            self.spread(post, min(int(3 * random.paretovariate(1.4)), 60))
            self.discuss(post, random.randrange(2, 14))
        self._ring()
        self._fans()

    def _ring(self) -> None:
        random, script = self.random, self.writing["ring"]
        for _ in range(_RING_BURSTS):
            mouthpiece = self.crowd.named[script["mouthpiece"]]
            post = self.open(mouthpiece, self.moment(), script["posts"], "opinion")
            self.spread(post, random.randrange(8))
            wait = random.uniform(120, 900)
            for account in self.crowd.some("ring", 0.85):
                self.repost(post, account, wait + random.uniform(0, 40))
        for line in script["pasted"]:
            time = self.moment()
            for account in self.crowd.some("ring", 0.85):
                self.open(account, time + random.uniform(0, 50), line, "opinion")

    def _fans(self) -> None:
        script = self.writing["fans"]
        for _ in range(_PROGRAMMES):
            post = self.open(self.crowd.named[script["of"]], self.moment(), script["posts"], "true")
            for account in self.crowd.some("fan", 0.7):
                self.repost(post, account, 10 + self.random.expovariate(1 / 600))


def simulate_hashtag(seed: int = SEED) -> Dataset:
    writing = tomllib.loads(Path(__file__).with_name("writing.toml").read_text("utf-8"))
    quarrel = _Quarrel(writing, Random(f"hashtag {seed}"))
    quarrel.unfold()
    kept = [post for post in quarrel.posts if post.time < _DAYS * 24 * _HOUR]
    kept.sort(key=lambda post: post.time)
    ids = {post: f"h{number:05}" for number, post in enumerate(kept, start=1)}
    posts = pd.DataFrame(
        {
            "id": ids[post],
            "author": post.author.handle,
            "time": int(post.time),
            "text": post.text,
            "reply_to": post.reply_to and ids[post.reply_to],
            "repost_of": post.repost_of and ids[post.repost_of],
            "claim": post.claim,
        }
        for post in kept
    )
    posts["time"] = _START + pd.to_timedelta(posts["time"], "s")
    accounts = pd.DataFrame(map(vars, dict.fromkeys(post.author for post in kept)))
    return with_post_ties(accounts.rename(columns={"handle": "id"}), None, posts)
