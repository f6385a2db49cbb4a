"""Turns a line of script into one post's words, in its author's voice."""

import re
from collections.abc import Sequence
from random import Random

from analytics.demos.choices import one_wording
from analytics.demos.town.people import Account
from analytics.demos.town.script import Line, read_writing

_SLOT = re.compile(r"<(?!friend)(\w+)>")  # the conversation fills <friend>, as it knows the follows
_ATTEMPTS = 8
_SECOND_HASHTAG = 0.35


class Wording:
    """Remembers what has been said, so that two people seldom say the very same thing."""

    def __init__(self, random: Random) -> None:
        phrases = read_writing("phrases.toml")
        self._slots: dict[str, list[str]] = phrases["slots"]
        self._emoji: dict[str, list[str]] = phrases["emoji"]
        self._random = random
        self._said: set[str] = set()

    def any_wording(self, line: Line) -> str:
        choose, text = self._random.choice, one_wording(line.text, self._random)
        return _SLOT.sub(lambda found: choose(self._slots[found[1]]), text).strip()

    def _fresh_wording(self, line: Line) -> str:
        for _ in range(_ATTEMPTS):
            text = self.any_wording(line)
            if text not in self._said:
                break
        self._said.add(text)
        return text

    def in_voice(self, line: Line, author: Account, hashtags: Sequence[str] = ()) -> str:
        """With the author's habits of case, emoji and hashtags. The cast keep to their script."""
        random = self._random
        text = self._fresh_wording(line)
        if not author.chats:
            return text
        if author.lower_case:
            text = text.lower().removesuffix(".")
        if line.emotion in self._emoji and random.random() < author.emoji_habit:
            text = f"{text.removesuffix('.')} {random.choice(self._emoji[line.emotion])}"
        if hashtags and random.random() < author.hashtag_habit:
            main, *others = hashtags
            chosen = [main, *(other for other in others if random.random() < _SECOND_HASHTAG)]
            text += "".join(f" #{hashtag}" for hashtag in chosen)
        return text
