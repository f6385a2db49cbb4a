"""Where a much passed-on post, account, link or domain leads."""

from analytics.amplification import amplified
from analytics.amplification.amplified import Kind
from analytics.core.analysis import Result
from components.charts.amplification.leaders import Opening
from components.framework.picks import pick
from components.framework.view import Change
from components.shell.reader import read

_NAMED = 300  # of the leading posts


def opening(result: Result, kind: Kind) -> Opening:
    """Each becomes the focus, and opens in the reader."""
    authors = result.tables["posts"].head(_NAMED).set_index("id")["author"].dropna()

    def lead(key: str) -> Change:
        if kind in ("links", "domains"):
            return read({"focus": f"{kind[:-1]}:{key}"})
        if kind == "accounts":
            column, name = "original_author", f"Reposted posts of {key}"
        else:  # a group's name is shown with names hidden too, so it must not quote the post
            by = f" by {authors[key]}" if key in authors else ""
            column, name = "original", f"A post{by} and its reposts"
        return read(pick(amplified.ANALYSIS, "reposts", column, key, name))

    return lead
