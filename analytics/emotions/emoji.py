"""Emoji and emoticons, and how they are spelt."""

import unicodedata

PATTERN = "[\U0001f300-\U0001f3fa\U0001f400-\U0001faff\u2600-\u27bf\u2b50]"

EMOTICONS = {
    spelling: emoji
    for emoji, spellings in {
        "🙂": ":) :-) =) :] (: ^_^ ^^",
        "😃": ":d :-d =d xd",
        "😉": ";) ;-) :p :-p",
        "🙁": ":( :-( =( :[",
        "😢": ":'( ;_; t_t",
        "😠": ">:( >:-(",
        "😮": ":o :-o o_o",
        "❤": "<3",
        "💔": "</3",
    }.items()
    for spelling in spellings.split()
}


def is_emoji(word: str) -> bool:
    return unicodedata.category(word[0]) == "So"
