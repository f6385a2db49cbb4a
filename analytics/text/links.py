"""The links that posts share, and the sites that they lead to."""

import pandas as pd

from analytics.text.patterns import LINK

# These only forward, and so say nothing of where a link leads.
SHORTENERS = frozenset(
    [
        "t.co",
        "bit.ly",
        "ow.ly",
        "buff.ly",
        "goo.gl",
        "tinyurl.com",
        "dlvr.it",
        "ift.tt",
        "is.gd",
        "j.mp",
        "lnkd.in",
        "trib.al",
        "shar.es",
        "tiny.cc",
        "rb.gy",
        "cutt.ly",
    ]
)
_SAME_SITE = {"youtu.be": "youtube.com", "fb.me": "facebook.com"}
_SITE = r"(?i)^(?:https?://)?(?:[^/@]*@)?(?:www\d?\.|m\.|mobile\.)?([^/:?#@\s]+\.[^\W\d_]{2,})(?:[/:?#]|$)"


def post_links(posts: pd.DataFrame) -> pd.DataFrame:
    """`link` and `domain`, once for each post that shares it, under that post's index.

    An export's own column of links is taken where it has any, since the text has them shortened.
    """
    listed = posts["links"].astype("str") if "links" in posts else None
    texts = posts["text"] if listed is None else listed.mask(listed == "").fillna(posts["text"])
    texts = texts[texts.str.contains(LINK)]
    links = texts.str.findall(LINK).explode().dropna().astype("str")
    links = links[~links.str.contains("…", regex=False)].str.rstrip(".,;:!?)]}>\"'”’»")  # cut short
    found = pd.DataFrame(
        {"link": links, "domain": links.str.extract(_SITE)[0].str.lower().replace(_SAME_SITE)}
    ).dropna()
    found = found[~found["domain"].str.endswith(".invalid")]  # what hiding names makes of a link
    return found[~found["link"].reset_index().duplicated().to_numpy()]
