"""Which posts are one piece of evidence: the copies of a text, and the posts of an author."""

import numpy as np
import pandas as pd

from analytics.findings import Support


def text_units(posts: pd.DataFrame) -> np.ndarray:
    """A number for each post, which it shares with its original and the other copies."""
    words = posts["text"].str.replace(r"^(?:RT:? @\S+ )+", "", regex=True)
    return np.asarray(pd.factorize(words.mask(words == "", posts["id"]))[0])


def support_of(posts: pd.DataFrame, read: float = 1.0) -> Support:
    """What a sentence about these posts rests on."""
    return Support(len(np.unique(text_units(posts))), "different texts", read)
