"""A conversation in which every name is one that occurs nowhere else."""

import re
from functools import cache

import numpy as np
import pandas as pd

from analytics.core.dataset import Dataset
from tests.builders import conversation_tables

_SYLLABLES = ["qua", "zol", "vek", "mun", "tib", "rax", "fyo"]
_STEMS = [one + other for one in _SYLLABLES for other in _SYLLABLES][:40]

MARKUP = "<b>x</b>"
HANDLES = [f"{stem}xq_{place}" for place, stem in enumerate(_STEMS)]
NAMES = [f"Ze{stem}vq Ok{stem}wq" for stem in _STEMS]
# Each name, link, file name and post id has one of these marks, and so has a phrase in every post.
TELLTALE = re.compile(
    rf"(?:{'|'.join(_SYLLABLES)}){{2}}[xvw]q|(?:outsider|profile|file)xq"
    "|86420975310|but then again",
    re.IGNORECASE,
)


def planted():
    accounts, ties, posts = conversation_tables()
    handle = dict(zip(accounts["id"], HANDLES, strict=True))
    post_id = {old: f"86420975310{place:05}" for place, old in enumerate(posts["id"])}
    about = np.arange(len(posts)) % 5
    ways = [
        "@{handle} I am furious, {text}",
        "{name} thanked the mayor. {text}",
        "{text} Everyone blames {surname}'s plan #Team{surname}",
        "{handle}: {text} ask @outsiderxq or mail {handle}@example.org",
        "Please call {lower} today! {text} https://example.org/{handle}/1",
    ]
    texts = [
        ways[row // 5 % 5].format(
            handle=HANDLES[who].upper() if row % 2 else HANDLES[who],
            name=NAMES[who],
            surname=NAMES[who].split()[1],
            lower=NAMES[who].lower(),
            text=f"{text}, but then again it is so.",
        )
        for row, (who, text) in enumerate(zip(about, posts["text"], strict=True))
    ]
    posts = posts.assign(
        id=posts["id"].map(post_id),
        author=posts["author"].map(handle),
        text=texts,
        url="https://example.org/" + posts["id"].map(post_id),
    )
    tags = posts["text"].str.lower().str.findall(r"#(\w+)")
    return Dataset.build(
        accounts.assign(
            id=HANDLES,
            name=NAMES,
            description=[f"The profilexq of {name}" for name in NAMES],
            user_id=8642097531000000 + pd.RangeIndex(len(NAMES)),
        ),
        ties.assign(
            source=ties["source"].map(handle),
            target=ties["target"].map(handle),
            post=ties["post"].map(post_id),
        ),
        posts.assign(hashtags=tags.map(lambda found: " ".join(sorted({*found})))),
    )


@cache
def lively():
    """The planted conversation with reply trees, reposts and two rings, and markup in its names."""
    base, random = planted(), np.random.default_rng(0)
    posts = base.posts.assign(side=np.take([MARKUP, "other"], base.posts.index % 2))
    posts["reply_to"] = posts["id"].shift().where(posts.index % 4 > 0)
    roots = posts[posts["reply_to"].isna()]
    copies = roots.sample(200, replace=True, random_state=random)
    copies = copies.assign(
        author=random.choice(HANDLES[8:], 200), wait=random.integers(100, 9000, 200)
    )
    rings = [roots[at // 4 * 9 :][:9].assign(author=HANDLES[at], wait=20 + at) for at in range(8)]
    copies = pd.concat([copies, *rings], ignore_index=True)
    copies = copies.assign(
        repost_of=copies["id"],
        id="864209753109" + copies.index.astype("str"),
        time=copies["time"] + pd.to_timedelta(copies.pop("wait"), "s"),
    )
    accounts = base.accounts.assign(name=MARKUP + base.accounts["name"])
    return Dataset.build(accounts, base.ties, pd.concat([posts, copies]))
