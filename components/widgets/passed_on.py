"""Where a much passed-on post, account, link or domain leads."""

from analytics.amplification import amplified
from analytics.amplification.amplified import Kind
from components.charts.amplification.leaders import Opening
from components.framework.picks import pick
from components.framework.view import Change
from components.shell.reader import read


def opening(kind: Kind) -> Opening:
    """Each becomes the focus, and opens in the reader."""

    def lead(key: str) -> Change:
        if kind in ("links", "domains"):
            return read({"focus": f"{kind[:-1]}:{key}"})
        # A group's name is shown with names hidden too, so it must not quote the post.
        column, name = (
            ("original", "A post and its reposts")
            if kind == "posts"
            else ("original_author", f"Reposted posts of {key}")
        )
        return read(pick(amplified.ANALYSIS, "reposts", column, key, name))

    return lead
