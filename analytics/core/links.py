"""The links that posts share, spelt one way, and the sites that they lead to. None is fetched."""

import re
from functools import cache
from typing import TYPE_CHECKING
from urllib.parse import parse_qsl, quote, unquote, urlencode

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from analytics.core.dataset import positions
from analytics.core.patterns import LINK

if TYPE_CHECKING:
    from publicsuffixlist import PublicSuffixList

# These only forward, and so say nothing of where a link leads.
SHORTENERS = frozenset(
    "t.co bit.ly ow.ly buff.ly goo.gl tinyurl.com dlvr.it ift.tt is.gd j.mp lnkd.in trib.al "  # noqa: SIM905
    "shar.es tiny.cc rb.gy cutt.ly fb.me wp.me su.pr t.ly po.st ht.ly".split()
)
_SAME_SITE = {"x.com": "twitter.com"}
_PARTS = (
    r"(?i)^(?:https?://)?(?:[^/?#@]*@)?(?P<host>[^/:?#@\s]+\.(?:\pL{2,}|xn--[\w-]+))\.?"
    r"(?::(?:80|443)|(?P<port>:\d+))?(?P<path>/[^?#]*)?(?:\?(?P<query>[^#]*))?"
    r"(?:(?P<route>#[!/].*)|#.*)?$"  # other fragments are places on one page
)
_VERSION_OF_A_SITE = r"^(?:www\d?|m|mobile|amp)\.([^.]+\..+)"
# Parameters that say who passed a link on, and not where it leads.
_TRACKING = re.compile(
    r"utm_\w+|(?:fb|g|d|y|tw|tt)clid|msclkid|igsh(?:id)?|mc_[ce]id|_ga|ref_(?:src|url)|smid|"
    r"cmpid|ocid|ncid|xtor|at_(?:medium|campaign)|ns_(?:mchannel|source|campaign|linkname)"
)
_TRACKING_ON = {
    "twitter.com": {"s", "t"},
    "youtube.com": {"si", "feature", "t"},
    "open.spotify.com": {"si"},
}
_CLOSING = ".,;:!?]}>\"'”’»"
_HIDDEN_HOST = "link.invalid"  # what hiding names makes of a link


def post_links(posts: pd.DataFrame, *, hidden_too: bool = False) -> pd.DataFrame:
    """`link` and `domain`, once for each post that shares it, under that post's index.

    An export's own column of links is taken where it has any, since the text has them shortened.
    A repost that lists none shares those of its original.
    """
    listed = _listed(posts)
    texts = listed.fillna(posts["text"])
    of_post, distinct = pd.factorize(texts)
    written = _written(pd.Series(distinct, dtype="str"))
    found = canonical(written).dropna().rename_axis("text").reset_index().drop_duplicates()
    found = pd.DataFrame({"text": of_post, "post": texts.index}).merge(found)
    found = found.set_index("post").rename_axis(None)[["link", "domain"]]
    if listed.notna().any():  # what such an export leaves at t.co is a picture
        found = found[(found["domain"] != "t.co") | listed.notna()[found.index].to_numpy()]
    return found if hidden_too else found[found["domain"] != _HIDDEN_HOST]


def canonical(written: pd.Series) -> pd.DataFrame:
    """Each link's one spelling, and its domain. Both are blank for what is no link to a site."""
    of_link, distinct = pd.factorize(written)
    links = _without_punctuation(pd.Series(distinct, dtype="str").str.replace("&amp;", "&"))
    parts = pc.extract_regex(pa.array(links, pa.large_string()), _PARTS)
    host, port, path, query, route = (
        pd.Series(pc.struct_field(parts, at), dtype="str") for at in range(5)
    )
    host = host.str.lower().str.replace(_VERSION_OF_A_SITE, r"\1", regex=True).replace(_SAME_SITE)
    path = path.str.rstrip("/")
    path = path.mask(escaped := path.str.contains("%|[^!-~]"), path[escaped].map(_requoted))
    is_clip = (host == "youtu.be") & (path != "")
    query = query.mask(is_clip, "v=" + path.str.slice(1) + "&" + query)
    host, path = host.mask(is_clip, "youtube.com"), path.mask(is_clip, "/watch")
    has_query = query.fillna("") != ""
    query[has_query] = list(map(_untracked, host[has_query], query[has_query]))
    domains = {each: _suffixes().privatesuffix(each) or each for each in host.dropna().unique()}
    found = pd.DataFrame(
        {"link": "https://" + host + port + path + query + route, "domain": host.map(domains)}
    )
    is_stump = host.isin(SHORTENERS) & (path == "")
    return found.astype("str").mask(is_stump).take(of_link).set_axis(written.index)


def sharing(posts: pd.DataFrame, kind: str, written: str) -> np.ndarray:
    """A mask of the posts that share a "link", or any link to a "domain", however it is spelt."""
    links = post_links(posts)
    wanted = canonical(pd.Series([written.strip()], dtype="str"))[kind].iat[0]
    return posts.index.isin(links.index[links[kind] == wanted])


def _listed(posts: pd.DataFrame) -> pd.Series:
    if "links" not in posts:
        return pd.Series(index=posts.index, dtype="str")
    listed = posts["links"].astype("str")
    # A list that was saved as text, such as ["a","b"] or a|b, may have no spaces.
    listed = listed.mask(listed == "").str.replace(r"""["',;|]+(https?://)""", r" \1", regex=True)
    if "repost_of" not in posts:
        return listed
    original = positions(posts["repost_of"].astype("str"), posts["id"])
    return listed.fillna(pd.Series(listed.array.take(original, allow_fill=True), posts.index))


def _written(texts: pd.Series) -> pd.Series:
    """Each link that was not cut short, under the index of its text."""
    texts = texts[texts.str.contains(LINK)]
    runs = pc.utf8_split_whitespace(pa.array(texts, pa.large_string()))
    index = texts.index.repeat(np.asarray(pc.list_value_length(runs)))
    words = pd.Series(pc.list_flatten(runs), index, dtype="str")
    links = words[words.str.contains(LINK)].str.replace(f"^.*?({LINK})", r"\1", regex=True)
    return links[~links.str.contains("…", regex=False) & ~links.str.endswith("...")]


def _without_punctuation(links: pd.Series) -> pd.Series:
    """A bracket that the link itself opened stays, as in Wikipedia's."""
    bare = links.str.rstrip(_CLOSING + ")")
    return bare.mask(bare.str.contains(r"\([^)]*$") & (bare != links), bare + ")")


def _requoted(path: str) -> str:
    return "/".join(quote(unquote(part), safe="!$&'()*+,;=:@") for part in path.split("/"))


def _untracked(host: str, query: str) -> str:
    kept = [
        (name, value)
        for name, value in parse_qsl(query, keep_blank_values=True)
        if not _TRACKING.fullmatch(name.lower()) and name not in _TRACKING_ON.get(host, ())
    ]
    return "?" + urlencode(sorted(kept)) if kept else ""


@cache
def _suffixes() -> "PublicSuffixList":
    from publicsuffixlist import PublicSuffixList

    return PublicSuffixList()
