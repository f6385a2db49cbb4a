"""Pairs of sentences that voice a feeling and deny it. They are made by rule, and model-labelled.

The public sets' raters often give a denied feeling its label, and the written examples are too few
to undo that.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

Example = tuple[str, str, str]  # its text, its language, and the names of its labels


class Pattern(NamedTuple):
    """Each frame is "voiced/denied", with a place for one of the words."""

    language: str
    frames: str  # parted by |
    words: dict[str, str]  # by emotion
    times: int = 6


def _by_emotion(words: str) -> dict[str, str]:
    emotions = ("anger", "fear", "joy", "sadness", "surprise")
    return dict(zip(emotions, words.split("|"), strict=True))


def _frames(voiced: list[str], denied: list[str], endings: list[str]) -> str:
    pairs = ((voiced[at % len(voiced)], each) for at, each in enumerate(denied))
    return "|".join(f"{a} {{}} {end}/{b} {{}} {end}" for a, b in pairs for end in endings)


_NOT = ["not", "not very", "not at all", "never", "no longer", "not really", "not that", "not even"]
_PEOPLE = ["", "I am", "I'm", "im", "we are", "I was", "she is", "they were", "he's"]
_DO_NOT = ["I don't", "I do not", "we don't", "i dont", "I didn't", "I don't really", "I never"]
_PATTERNS = (
    Pattern(
        "en",
        _frames(
            [f"{who} {how}" for who in _PEOPLE for how in ("", "so", "really")],
            [f"{who} {how}" for who in _PEOPLE for how in _NOT]
            + ["we aren't", "I wasn't", "he isn't", "I don't feel", "nobody is", "I ain't"] * 5,
            ["", "", "about it", "today", "with the result.", "anymore", "at all", "with you"],
        ),
        {
            "anger": "angry mad furious annoyed upset irritated offended livid outraged fuming "
            "frustrated bitter insulted cross pissed bothered",
            "disgust": "disgusted revolted sickened repulsed",
            "fear": "afraid scared worried nervous frightened anxious terrified panicking uneasy",
            "joy": "happy glad pleased excited thrilled delighted proud impressed cheerful "
            "grateful amused satisfied laughing smiling",
            "sadness": "sad unhappy depressed disappointed miserable lonely heartbroken "
            "devastated crying gutted hurt",
            "surprise": "surprised shocked amazed astonished stunned",
        },
        times=44,
    ),
    Pattern(
        "en",
        _frames(
            ["it is", "that was", "this is so", "", "the food is"],
            ["it is not", "that wasn't", "this isn't", "not", "it's not that", "not very"],
            ["", "", "at all", "to me", "though"],
        ),
        {
            "anger": "annoying insulting outrageous offensive ridiculous rude terrible awful",
            "disgust": "disgusting gross revolting",
            "fear": "scary terrifying frightening worrying",
            "joy": "good great fun funny nice wonderful lovely amazing",
            "sadness": "sad depressing tragic disappointing",
            "surprise": "surprising shocking unexpected",
        },
        times=24,
    ),
    Pattern(
        "en",
        _frames(["I", "we", "I really", "I just"], _DO_NOT, ["it", "this", "you", "the new one"]),
        _by_emotion("hate resent despise blame|fear dread|love enjoy adore|regret miss|"),
        times=50,
    ),
    Pattern(
        "en",
        _frames(["I want to", "I have to"], ["I can't", "cannot", "can't really"], ["", "though"]),
        {"anger": "complain grumble"},
        times=40,
    ),
    *(
        Pattern(language, frames, _by_emotion(words))
        for language, frames, words in (
            ("ar", "أنا {}/لست {}|أنا {} جدا/أنا مش {}", "غاضب|خائف قلقان|سعيد مبسوط|حزين|متفاجئ"),
            (
                "de",
                "Ich bin {}/Ich bin nicht {}|Wir sind sehr {}/Wir sind gar nicht {}",
                "wütend sauer|besorgt nervös|glücklich froh zufrieden|traurig enttäuscht|"
                "überrascht",
            ),
            (
                "es",
                "Estoy {}/No estoy {}|Está muy {}/No está nada {}",
                "enfadado enojada|asustado preocupada|feliz contento|triste|sorprendido",
            ),
            ("hi", "मैं {} हूँ/मैं {} नहीं हूँ", "नाराज़|चिंतित|खुश|दुखी उदास|हैरान"),
            (
                "pt",
                "Estou {}/Não estou {}|Tô muito {}/Não tô nada {}",
                "bravo irritada|assustado preocupada|feliz contente|triste|surpreso",
            ),
            ("ro", "Sunt {}/Nu sunt {}", "furios|speriat îngrijorat|fericit|trist|surprins"),
            (
                "ru",
                "Я {}/Я не {}|Я очень {}/Я совсем не {}",
                "злюсь сержусь|боюсь волнуюсь|рад счастлива|грущу расстроена|удивлен",
            ),
            ("sv", "Jag är {}/Jag är inte {}", "arg|rädd orolig|glad nöjd|ledsen|förvånad"),
            ("uk", "Я {}/Я не {}", "злюся|боюся хвилююся|радий щаслива|сумую|здивований"),
            ("zh", "我很{}/我不{}|我真的很{}/我一点也不{}", "生气|害怕 担心|开心 高兴|难过|惊讶"),
        )
    ),
)
_SENTIMENT = {"joy": "positive", "surprise": "neither"}


def denials(random: np.random.Generator) -> Iterator[Example]:
    """Denied joy is some displeasure, and any other denied feeling is none."""
    for pattern in _PATTERNS:
        frames = pattern.frames.split("|")
        for emotion, words in pattern.words.items():
            for word in words.split() * pattern.times:
                voiced, denied = frames[random.integers(len(frames))].replace("{}", word).split("/")
                displeased = f"{random.choice(['sadness', 'sadness', 'anger'])} negative"
                yield (
                    denied,
                    pattern.language,
                    displeased if emotion == "joy" else "neutral neither",
                )
                if random.random() < 0.6:
                    yield (
                        voiced,
                        pattern.language,
                        f"{emotion} {_SENTIMENT.get(emotion, 'negative')}",
                    )
