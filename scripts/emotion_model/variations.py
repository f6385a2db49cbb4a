"""Training texts made from the others, of what the sources lack. They are model-labelled."""

import numpy as np
import pandas as pd

from scripts.emotion_model.denials import denials
from scripts.emotion_model.sources import EMOTIONS, FELT, SENTIMENTS, TARGETS

# Few of the texts have emoji.
_FACES = {
    "anger negative": "😠😡🤬😤👿💢🖕😾😒🙄",
    "disgust negative": "🤢🤮💩😖",
    "fear negative": "😨😰😱😧😟😬🙀",
    "joy positive": "😀😃😄😁😆😂🤣😊🙂☺😉😍🥰😘🤗🤩🥳😎😋😸😺😻❤♥💕💖💗💙💚💛💜🧡🎉🎊🙌",
    "sadness negative": "😢😭😞😔☹🙁😥😿💔😩😫😪😓🥺😕",
    "surprise neither": "😮😯😲😳🤯",
}
# Saying who one is expresses nothing, but in the sources such words keep company with abuse.
_IDENTITIES = (
    "gay lesbian straight trans black white Asian Mexican Arab Muslim Jewish Christian Hindu "
    "disabled deaf blind old young female male"
)
_FRAMES = ("I am {}.", "She is {}", "He is a {} man", "{} people live here", "{}")
_COMFORTS = ["❤", "🙏", "💙", "<3", "🕊", "🙏❤", "🤍"]
_TEXTS_A_FACE = 24
_PAIRS = 0.6  # for each written example


def variations(written: pd.DataFrame) -> pd.DataFrame:
    random = np.random.default_rng(0)
    plain = written.query("neutral == 1 and neither == 1")
    made = [_with_faces(plain, random), _identities(), _pairs(written, random)]
    made += [_denied(plain, random), _consoling(written, random)]
    rows = pd.concat(made, ignore_index=True)
    return rows.assign(source="written", is_denial=rows["is_denial"].notna())


def _labels(names: str) -> dict[str, float]:
    return {name: float(name in names.split()) for name in TARGETS}


def _with_faces(plain: pd.DataFrame, random: np.random.Generator) -> pd.DataFrame:
    made = []
    for names, faces in _FACES.items():
        for face in faces:
            rows = plain.sample(_TEXTS_A_FACE, random_state=random)
            texts = rows["text"].mask(np.arange(len(rows)) < 2, "") + " "
            texts += [face * times for times in random.integers(1, 3, len(rows))]
            made.append(rows.assign(text=texts, **_labels(names)))
    return pd.concat(made)


def _denied(plain: pd.DataFrame, random: np.random.Generator) -> pd.DataFrame:
    """A third of the English ones follow a plain sentence."""
    rows = pd.DataFrame(
        {"text": text, "language": language, "is_denial": True, **_labels(names)}
        for text, language, names in denials(random)
    )
    before = plain.query("language == 'en'")["text"].sample(len(rows), replace=True, random_state=0)
    follows = (rows["language"] == "en") & (random.random(len(rows)) < 1 / 3)
    return rows.assign(text=rows["text"].mask(follows, before.array + ", " + rows["text"]))


def _consoling(rows: pd.DataFrame, random: np.random.Generator) -> pd.DataFrame:
    """A heart after sad words is sympathy, and no joy."""
    sad = rows.query("sadness == 1").sample(frac=0.3, random_state=random)
    return sad.assign(text=sad["text"] + " " + random.choice(_COMFORTS, len(sad)).astype(object))


def _identities() -> pd.DataFrame:
    texts = [frame.format(word) for word in _IDENTITIES.split() for frame in _FRAMES]
    return pd.DataFrame({"text": texts, "language": "en", **_labels("neutral neither")})


def _pairs(rows: pd.DataFrame, random: np.random.Generator) -> pd.DataFrame:
    """Two texts in a row have the emotions of either, and are neutral only if both are."""
    by_language = rows.groupby("language")
    weights = 1 + 2 * rows["neutral"] * rows["neither"]
    first, second = (
        by_language.sample(frac=_PAIRS, replace=True, weights=each, random_state=random)
        for each in (None, weights)
    )
    first, second = first.reset_index(drop=True), second.reset_index(drop=True)
    joined = np.maximum(first[TARGETS], second[TARGETS])
    joined[EMOTIONS[-1]] = 1 - joined[FELT].max(axis=1)
    joined["neither"] = first["neither"] * second["neither"]
    joined[SENTIMENTS] = joined[SENTIMENTS].div(joined[SENTIMENTS].sum(axis=1), axis=0)
    is_swapped = random.random(len(first)) < 0.5
    text = (first["text"] + " " + second["text"]).mask(
        is_swapped, second["text"] + " " + first["text"]
    )
    return joined.assign(text=text, language=first["language"])
