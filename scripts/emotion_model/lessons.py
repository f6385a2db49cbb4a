"""What the teacher passes on: a vector for each piece of a word, and its labels for many texts.

    python -m scripts.emotion_model.lessons DATA WORK

It needs torch and transformers. DATA holds a folder for each source, and WORK gets the results.
"""

import argparse
import json
import re
import unicodedata
from collections import Counter
from pathlib import Path

import numpy as np
import pandas as pd
import torch
from py3langid import rank
from sklearn.decomposition import PCA

from analytics.emotions import emoji, english
from analytics.emotions.pieces import WORD_START, plain
from scripts.emotion_model.loss import probabilities
from scripts.emotion_model.sources import TARGETS, labelled, unlabelled, written
from scripts.emotion_model.teacher import SOURCES, Teacher, fine_tuned

_WIDTH = 256
# Latin, Cyrillic, Arabic, Devanagari and Chinese.
_SCRIPTS = (
    r"▁?(?:[a-zà-öø-ÿășțşţ']+|[\u0430-\u0457ґ']+|[\u0621-\u0652]+|[\u0900-\u097f]+"
    r"|[\u4e00-\u9fff]+)"
)
_WHOLE_WORD = r"[^\u3000-\u9fff]{3,20}"
_LATIN = "en de es pt ro sv"
_COMMENTS = 20_000  # of GoEmotions, whose raters often disagree with one another


def vocabulary(teacher: Teacher, texts: pd.Series) -> pd.DataFrame:
    """Each piece's `name` and `score`, and the teacher's `ids` for it.

    The teacher's own pieces are joined by whole words and emoji, which it reads in several.
    """
    own = json.loads(teacher.tokenizer.backend_tokenizer.to_str())["model"]["vocab"]
    pieces = pd.DataFrame(own, columns=["name", "score"]).rename_axis("id").reset_index()
    scores = pieces["score"].to_numpy()
    used = {id_ for ids in teacher.ids(texts) for id_ in ids}
    pieces = pieces[4:-1].assign(name=pieces["name"].str.lower())
    pieces = pieces.sort_values("score", ascending=False, kind="stable")
    is_wanted = pieces["name"].map(_may_be_met) | pieces["id"].isin(used)
    pieces = pieces[pieces["name"].isin(pieces["name"][is_wanted])].drop_duplicates("name")
    first, last = teacher.ids([""])[0]
    pieces["ids"] = [[first, id_, last] for id_ in pieces["id"]]

    uses = Counter(word for text in plain(texts) for word in text.split())
    words = [word for word in uses if uses[word] > 1 and re.fullmatch(_WHOLE_WORD, word)]
    faces = [each for each in map(chr, range(0x2600, 0x1FB00)) if re.match(emoji.PATTERN, each)]
    said = {face: unicodedata.name(face).lower() for face in faces if emoji.is_emoji(face)}
    said |= {word: word for word in [*words, *english.ranks()]}
    whole = pd.DataFrame(
        {"name": [WORD_START + w for w in said], "ids": teacher.ids([*said.values()])}
    )
    # A little better than its own pieces, so that the whole word wins.
    whole["score"] = [max(scores[ids[1:-1]].sum() + 1, -20) for ids in whole["ids"]]
    unknown = pd.DataFrame({"name": ["<unk>"], "score": [0.0], "ids": [[first, 3, last]]})
    every = pd.concat([unknown, pieces, whole]).drop_duplicates("name")
    return every[["name", "score", "ids"]].reset_index(drop=True)


def _may_be_met(piece: str) -> bool:
    """Whether it is in one of the model's scripts, and, if Latin, could be in such a language."""
    if not re.fullmatch(_SCRIPTS, piece):
        return False
    word = piece.replace(WORD_START, " ")
    if len(word) <= 4 or not re.search("[a-z]", word):
        return True
    return any(language in _LATIN.split() for language, _ in rank(word + " ")[:4])


def stretches(rows: pd.DataFrame) -> pd.DataFrame:
    """A random stretch of each text. Its labels show the student which words carry a feeling."""
    random = np.random.default_rng(0)

    def stretch(text: str) -> str:
        joint = " " if text.count(" ") > len(text) / 15 else ""
        parts = text.split() if joint else list(text)
        length = random.integers(3, 9) * (1 if joint else 2)
        start = random.integers(max(len(parts) - length, 0) + 1)
        return joint.join(parts[start : start + length])

    cut = rows.assign(text=rows["text"].map(stretch))
    return cut.loc[cut["text"] != rows["text"], ["text", "language"]]


@torch.no_grad()
def judged(teacher: Teacher, vectors: torch.Tensor) -> np.ndarray:
    """With the habits of the written examples, whose labels mean what Hopskip's do."""
    offset = 3 * teacher.offsets[SOURCES.index("written")]
    return probabilities(teacher.head(vectors) + offset).numpy()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path, metavar="DATA")
    parser.add_argument("work", type=Path, metavar="WORK")
    options = parser.parse_args()
    options.work.mkdir(parents=True, exist_ok=True)
    teacher = fine_tuned(options.data, options.work / "teacher.pt")
    rows = pd.concat([labelled(options.data, "train"), written("train")], ignore_index=True)

    pieces = vocabulary(teacher, rows["text"])
    vectors = teacher.vectors(pieces["ids"].tolist())
    reduction = PCA(_WIDTH, random_state=0).fit(vectors[::5].numpy())
    np.save(options.work / "pieces.npy", reduction.transform(vectors.numpy()).astype(np.float16))
    pieces[TARGETS] = judged(teacher, vectors)
    pieces.drop(columns="ids").to_parquet(options.work / "pieces.parquet")

    new = pd.DataFrame({"text": unlabelled(options.data), "language": "en"})
    again = rows.query("source == 'goemotions'").sample(_COMMENTS, random_state=0)
    cut = stretches(rows.query("source.str.startswith('brighter')"))
    texts = pd.concat([new, again[["text", "language"]], cut], ignore_index=True)
    texts[TARGETS] = judged(teacher, teacher.vectors(teacher.ids(texts["text"])))
    texts.assign(source="taught").to_parquet(options.work / "taught.parquet")


if __name__ == "__main__":
    main()
