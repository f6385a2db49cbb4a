"""Trains fastText on one JSON file of texts and labels, and prints its labels for another's texts.

It runs in an interpreter of its own, which has the package fasttext.
"""

import json
import sys
import tempfile
from pathlib import Path

import fasttext

train, test = (json.loads(Path(name).read_text()) for name in sys.argv[1:])


def line(text: str) -> str:
    return " ".join(text.lower().split())


with tempfile.TemporaryDirectory() as folder:
    file = Path(folder, "train.txt")
    file.write_text("".join(f"__label__{label} {line(text)}\n" for text, label in train), "utf-8")
    settings = {"epoch": 25, "lr": 0.3, "wordNgrams": 2, "minn": 3, "maxn": 5, "bucket": 500_000}
    model = fasttext.train_supervised(str(file), **settings, thread=1, verbose=0)
found = model.predict([line(text) for text, _ in test])[0]
print(json.dumps([labels[0].removeprefix("__label__") for labels in found]))
