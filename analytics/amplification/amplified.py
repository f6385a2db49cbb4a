"""The `amplified` analysis: the posts, accounts, links and domains that were passed on most."""

from typing import Any, Literal

import numpy as np
import pandas as pd

from analytics.core.analysis import Analysis, Context, FocusedInputs, Result
from analytics.core.dataset import positions
from analytics.core.links import SHORTENERS, post_links
from analytics.core.params import Params
from analytics.core.periods import AUTOMATIC, UNDATED, cut_periods, strays_note
from analytics.stats.concentration import concentration
from analytics.stats.ratios import ratio, ratios
from analytics.text.reposts import Reposts, repost_ties

Kind = Literal["posts", "accounts", "links", "domains"]
# The column that names each kind's rows, and the one that ranks them.
KEYS: dict[Kind, tuple[str, str]] = {
    "posts": ("id", "reposts"),
    "accounts": ("id", "reposts"),
    "links": ("link", "posts"),
    "domains": ("domain", "posts"),
}
FOLLOWED = 6  # of each kind, the leaders that every period counts
_PERIODS = 48


class AmplifiedParams(Params):
    pass


def _passings(
    reposts: Reposts, counted: np.ndarray, ties: pd.DataFrame
) -> dict[Kind, pd.DataFrame]:
    """For each kind, a row each time that one was passed on: `key`, `by` whom, `time`, `weight`."""
    posts = reposts.dataset.posts

    def passed_on(keys: pd.Series, rows: np.ndarray) -> pd.DataFrame:
        found = {"key": keys.array, "by": posts["author"].array[rows], "weight": 1}
        return pd.DataFrame(found | {"time": posts["time"].array[rows], "row": rows})

    rows = np.flatnonzero(counted & (reposts.original >= 0))
    # A table of ties may hold reposts that are not among the posts, or that name no original.
    others = ties[positions(ties["post"], posts["id"][reposts.original >= 0]) < 0]
    others = others.rename(columns={"target": "key", "source": "by"}).assign(row=-1)
    of_accounts = passed_on(reposts.authors.iloc[reposts.original[rows]], rows).dropna(subset="key")
    links = post_links(posts)
    links = links[counted[links.index]]
    sites = links["domain"][~links["domain"].isin(SHORTENERS)]
    sites = sites[~sites.reset_index().duplicated().to_numpy()]
    return {
        "posts": passed_on(reposts.ids.iloc[reposts.original[rows]], rows),
        "accounts": pd.concat([of_accounts, others[of_accounts.columns]], ignore_index=True),
        "links": passed_on(links["link"], links.index.to_numpy()).assign(
            domain=links["domain"].array
        ),
        "domains": passed_on(sites, sites.index.to_numpy()),
    }


def tally(passings: pd.DataFrame, *by: str) -> pd.DataFrame:
    """The `count` of each key and its different `accounts`. Of equals, the earliest leads."""
    found = passings.groupby([*by, "key"], sort=False).agg(
        count=("weight", "sum"), accounts=("by", "nunique")
    )
    found = found.round().astype(int).reset_index()
    return found.sort_values("count", ascending=False, kind="stable", ignore_index=True)


def _reported(posts: pd.DataFrame, column: str) -> pd.Series:
    """A count that the platform gave."""
    is_count = column in posts and posts[column].dtype.kind in "if"
    return posts[column].astype(float) if is_count else pd.Series(np.nan, posts.index)


def _posts(reposts: Reposts, passings: pd.DataFrame, counted: np.ndarray) -> pd.DataFrame:
    """Those that were reposted, whether in the data or only by the platform's count."""
    posts, seen = reposts.dataset.posts, tally(passings)
    reported = _reported(posts, "reposts")
    original = positions(seen["key"], reposts.ids)
    unseen = counted & (reported > 0) & (reposts.original < 0)
    unseen = np.flatnonzero(unseen & (positions(posts["id"], seen["key"]) < 0))
    rows = np.concatenate([reposts.rows[original], unseen])

    def of_all(name: str, of_originals: pd.Series) -> pd.Series:
        return pd.concat([of_originals.iloc[original], posts[name].iloc[unseen]], ignore_index=True)

    def own(values: pd.Series) -> pd.Series:
        return values.reindex(rows).reset_index(drop=True)

    def naming(column: str) -> np.ndarray:
        named = positions(posts.get(column, posts["id"][:0]).astype("str"), ids)
        return np.bincount(named[named >= 0], minlength=len(ids))

    ids = of_all("id", reposts.ids)
    # Most platforms give a repost its original's count, as it stood when that was collected.
    on_reposts = reported.groupby(reposts.original).max().reindex(original).reset_index(drop=True)
    counts = seen[["count", "accounts"]].reindex(ids.index, fill_value=0)
    table = {
        "id": ids,
        "author": of_all("author", reposts.authors),
        "reposts": counts["count"],
        "accounts": counts["accounts"],
        "share_of_reposts": ratios(counts["count"].to_numpy(), np.array(len(passings)), 0.0),
        "replies": naming("reply_to"),
        "quotes": naming("quote_of"),
        "platform_reposts": np.fmax(own(reported), on_reposts.reindex(ids.index)),
        "platform_likes": own(_reported(posts, "likes")),
        "in_data": rows >= 0,
        "time": own(posts["time"]),
        "first_repost": pd.Series(posts["id"].array[reposts.first[original]]),
        "text": of_all("text", reposts.texts),
    }
    return pd.DataFrame(table).sort_values(
        ["reposts", "platform_reposts"], ascending=False, kind="stable", ignore_index=True
    )


def _accounts(
    listed: pd.DataFrame, every: pd.DataFrame, passings: pd.DataFrame, posts: pd.DataFrame
) -> pd.DataFrame:
    """All that are `listed`, and any others whom they reposted."""
    seen = tally(passings).set_index("key")
    own = posts.assign(reposted=posts["reposts"] > 0).groupby("author")
    ids = pd.Index(pd.concat([seen.index.to_series(), listed["id"]]).drop_duplicates(), name="id")
    table = {
        "name": every.set_index("id")["name"].reindex(ids),
        "reposts": seen["count"].reindex(ids, fill_value=0),
        "accounts": seen["accounts"].reindex(ids, fill_value=0),
        "share_of_reposts": (seen["count"] / seen["count"].sum()).reindex(ids, fill_value=0.0),
        "posts_reposted": own["reposted"].sum().reindex(ids, fill_value=0),
        "platform_reposts": own["platform_reposts"].sum(min_count=1).reindex(ids),
    }
    return pd.DataFrame(table).reset_index()


def _shared(passings: pd.DataFrame, key: str, is_repost: np.ndarray) -> pd.DataFrame:
    table = tally(passings)
    reposted = passings["key"][is_repost[passings["row"]]].value_counts()
    table["reposts"] = reposted.reindex(table["key"], fill_value=0).to_numpy()
    if key == "link":
        table["domain"] = passings["domain"].array[positions(table["key"], passings["key"])]
        table["shortened"] = table["domain"].isin(SHORTENERS)
    return table.rename(columns={"key": key, "count": "posts"})


def _over_time(
    passings: dict[Kind, pd.DataFrame], tables: dict[str, pd.DataFrame]
) -> tuple[pd.DataFrame, int]:
    """In each period, the count of the overall leaders and of the period's own. Also the strays."""
    parts, strays = [], 0
    for kind, rows in passings.items():
        periods = cut_periods(rows["time"], AUTOMATIC, np.arange(len(rows)), _PERIODS)
        counts = tally(rows.assign(period=periods.of_post)[periods.of_post != UNDATED], "period")
        counts["total"] = counts.groupby("period")["count"].transform("sum")
        counts["rank"] = counts.groupby("period").cumcount() + 1
        leaders = tables[kind][KEYS[kind][0]].head(FOLLOWED)
        counts = counts[((counts["rank"] == 1) | counts["key"].isin(leaders)) & periods.dated]
        counts = counts.sort_values(["period", "rank"])
        period = counts.pop("period").to_numpy(int)
        spans = {"kind": kind, "start": periods.starts[period], "end": periods.ends[period]}
        parts.append(counts.assign(**spans)[[*spans, *counts.columns]])
        strays = max(strays, periods.strays)
    return pd.concat(parts, ignore_index=True), strays


def _concentration(counts: pd.Series, size: int) -> dict[str, Any] | None:
    """Among `size` that could have been passed on. `half` of the count goes to the fewest."""
    seen = counts[counts > 0].to_numpy()
    if not (found := concentration(np.pad(seen, (0, max(size - len(seen), 0))))):
        return None
    half = int(np.searchsorted(seen.cumsum(), seen.sum() / 2)) + 1
    return found | {"among": max(size, len(seen)), "half": half}


def _amplified(inputs: FocusedInputs, params: AmplifiedParams, context: Context) -> Result:
    dataset, part = inputs.dataset, inputs.focus or inputs.dataset
    context.progress(0, "Matching reposts to their originals")
    reposts = Reposts.of(dataset)
    is_repost = reposts.original >= 0
    counted = positions(dataset.posts["id"], part.posts["id"]) >= 0
    passings = _passings(reposts, counted, repost_ties(part))
    context.progress(0.5, "Counting")
    posts = _posts(reposts, passings["posts"], counted)
    tables = {
        "posts": posts,
        "accounts": _accounts(part.accounts, dataset.accounts, passings["accounts"], posts),
        "links": _shared(passings["links"], "link", is_repost),
        "domains": _shared(passings["domains"], "domain", is_repost),
    }
    tables["over_time"], strays = _over_time(passings, tables)
    tables["reposts"] = _with_originals(reposts)
    reposted = posts[posts["reposts"] > 0]
    written = dataset.posts[counted & ~is_repost]
    sizes = {
        "posts": len(written) + int((positions(reposted["id"], written["id"]) < 0).sum()),
        "accounts": pd.concat([written["author"], passings["accounts"]["key"]]).nunique(),
    }
    leaders = {kind: tables[kind].head(1).query(f"{by} > 0") for kind, (_, by) in KEYS.items()}
    is_counted = positions(reposted["id"].head(1), part.posts["id"]) >= 0
    return Result(
        summary={
            "posts": len(part.posts),
            "reposts": len(passings["posts"]),
            "reposts_of_accounts": int(tables["accounts"]["reposts"].sum()),
            "posts_reposted": len(reposted),
            "originals_absent": int((~reposted["in_data"]).sum()),
            "links": len(tables["links"]),
            "links_shortened": int(tables["links"]["shortened"].sum()),
            "domains": len(tables["domains"]),
            **{
                f"top_{kind[:-1]}": next(iter(leaders[kind][key]), None)
                for kind, (key, _) in KEYS.items()
            },
            "top_post_share": ratio(
                reposted["reposts"].head(1).sum() + is_counted.sum(), len(part.posts)
            ),
            "concentration": {
                kind: _concentration(tables[kind][by], sizes.get(kind, 0))
                for kind, (_, by) in KEYS.items()
            },
        },
        tables=tables,
        methods=(
            "Reposts were counted in the data; counts that the platform reported were kept apart "
            "and never added to them. A repost whose original was absent was grouped by the id "
            "that it named, or else by the account and the exact text that it copied. Links were "
            "made canonical offline: scheme, letter case of the host, www, fragments and tracking "
            "parameters were ignored, and shortened links were not expanded. A domain is the "
            "registrable one of the Public Suffix List. The share of the top hundredth stands "
            "beside that of the same total dealt out at random."
        ),
        notes=strays_note(strays),
        rows_are={"reposts": "posts"},
        model={kind: rows[["key", "by", "weight"]] for kind, rows in passings.items()},
    )


def _with_originals(reposts: Reposts) -> pd.DataFrame:
    """Every repost under its `original`, and that post too where it is in the data."""
    present, copies = np.flatnonzero(reposts.rows >= 0), np.flatnonzero(reposts.original >= 0)
    rows = np.concatenate([reposts.rows[present], copies])
    original = np.concatenate([present, reposts.original[copies]])
    table = {
        "id": reposts.dataset.posts["id"].array[rows],
        "original": reposts.ids.array[original],
        "original_author": reposts.authors.array[original],
    }
    return pd.DataFrame(table)


ANALYSIS = Analysis(
    name="amplified",
    description="The posts, accounts, links and domains that were passed on most, and when.",
    inputs=FocusedInputs,
    params=AmplifiedParams,
    compute=_amplified,
)
