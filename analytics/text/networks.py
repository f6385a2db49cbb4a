"""Makes a dataset's posts into a network of their hashtags, domains or words."""

from dataclasses import replace

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.special import pdtrc

from analytics.core.analysis import Analysis, Context, DatasetInputs, Result
from analytics.core.dataset import Dataset
from analytics.core.errors import InputError
from analytics.core.findings import LEVEL
from analytics.core.links import SHORTENERS, post_links
from analytics.core.nodes import NETWORK_NAMES, USES, NetworkOf
from analytics.core.params import Params
from analytics.stats.significance import q_values
from analytics.text.copies import text_units
from analytics.text.distinct import distinct_texts
from analytics.text.terms import term_matrix

_MOST_HASHTAGS = 30  # of one post, that are tied to each other
_MOST_WORDS, _PARTNERS_A_WORD, _FEWEST_TEXTS = 400, 5, 3

_LACKING: dict[NetworkOf, str] = {
    "hashtags": "no post has two hashtags",
    "account-hashtag": "no post has an author and a hashtag",
    "account-domain": "no post has an author and a link, other than shortened ones such as t.co",
    "words": "no two words occur together more than by chance",
}


class _NetworkParams(Params):
    network: NetworkOf


def _hashtags(posts: pd.DataFrame) -> pd.Series:
    """This and the next give what each post uses, once, under the post's row."""
    return _once(posts["hashtags"][posts["hashtags"] != ""].str.split(" ").explode())


def _domains(posts: pd.DataFrame) -> pd.Series:
    domains = post_links(posts)["domain"]
    return _once(domains[~domains.isin(SHORTENERS)])


def _once(used: pd.Series) -> pd.Series:
    return used[~used.reset_index().duplicated().to_numpy()].astype("str")


def _first_copies(units: np.ndarray) -> np.ndarray:
    return np.unique(units, return_index=True)[1]


def _together(used: pd.Series) -> pd.DataFrame:
    """Each two that one post uses, under its row."""
    used = used.groupby(level=0).head(_MOST_HASHTAGS)
    rows, (codes, names) = used.index.to_numpy(), pd.factorize(used, sort=True)
    pairs = [
        np.flatnonzero(rows[:-apart] == rows[apart:]) + np.array([[0], [apart]])
        for apart in range(1, _MOST_HASHTAGS)
    ]
    one, other = np.concatenate(pairs, axis=1)
    source, target = np.sort([codes[one], codes[other]], axis=0)
    return pd.DataFrame({"source": names[source], "target": names[target]}).set_axis(rows[one])


def _words(posts: pd.DataFrame) -> tuple[pd.Series, pd.DataFrame]:
    """Nearly any two common words share some text, so each keeps only its closest few."""
    units, texts = distinct_texts(posts)
    terms = term_matrix(texts, min_posts=_FEWEST_TEXTS, max_terms=_MOST_WORDS)
    has, words = sparse.csc_array(terms.counts.sign(), dtype=np.int64), terms.vocabulary
    both = (has.T @ has).toarray()
    expected = np.outer(both.diagonal(), both.diagonal()) / max(len(texts), 1)
    upper, beats_chance = np.triu_indices(len(words), 1), np.zeros(both.shape, bool)
    p = pdtrc(np.maximum(both[upper] - 1, 0), expected[upper])
    beats_chance[upper] = (q_values(p, len(p)) < LEVEL) & (both[upper] >= _FEWEST_TEXTS)
    closeness = both * np.log(np.maximum(both / expected, 1)) * (beats_chance | beats_chance.T)
    is_closest = np.argsort(np.argsort(-closeness, kind="stable"), kind="stable") < _PARTNERS_A_WORD
    one, other = np.nonzero(beats_chance & (is_closest | is_closest.T))

    text, pair = has[:, one].multiply(has[:, other]).nonzero()
    ties = pd.DataFrame({"source": words[one[pair]], "target": words[other[pair]]})
    tied = np.union1d(one, other)
    post, word = has[:, tied].tocsr()[units].nonzero()
    return pd.Series(words[tied[word]], post, "str"), ties.set_axis(_first_copies(units)[text])


def _network(inputs: DatasetInputs, params: _NetworkParams, context: Context) -> Result:
    dataset, posts = inputs.dataset, inputs.dataset.posts
    kind = params.network.removeprefix("account-").removesuffix("s")
    is_two_mode = params.network.startswith("account-")
    if kind == "word":
        used, ties = _words(posts)
    else:
        used = _hashtags(posts) if kind == "hashtag" else _domains(posts)
        if is_two_mode:
            ties = pd.DataFrame({"source": posts["author"][used.index], "target": used}).dropna()
        else:  # a post that is reposted a thousand times still ties its hashtags once
            ties = _together(used[used.index.isin(_first_copies(text_units(posts)))])
    if ties.empty:
        name, lack = NETWORK_NAMES[params.network], _LACKING[params.network]
        raise InputError(f"There is no network of {name} here, since {lack}.")

    counts = used.value_counts()
    nodes = pd.DataFrame(
        {
            "id": f"{kind}:" + counts.index,
            "name": "#" * (kind == "hashtag") + counts.index,
            "posts_using": counts.to_numpy(),
        }
    )
    if is_two_mode:
        authors = dataset.accounts[dataset.accounts["id"].isin(ties["source"])]
        nodes = pd.concat([authors.assign(node="account"), nodes.assign(node=kind)])
    made = Dataset.build(
        nodes.drop_duplicates("id", keep="last"),
        pd.DataFrame(
            {
                "source": f"{kind}:" * (not is_two_mode) + ties["source"].array,
                "target": f"{kind}:" + ties["target"].array,
                "type": "uses" if is_two_mode else "together",
                "time": posts["time"].array.take(ties.index),
                "post": posts["id"].array.take(ties.index),
            }
        ),
        directed=is_two_mode,
    )
    # The posts come afterwards, or their authors would all become nodes.
    uses = (f"{kind}:" + used).groupby(level=0).agg(" ".join).reindex(posts.index, fill_value="")
    return Result({}, {}, "", model=replace(made, posts=posts.assign(**{USES: uses.astype("str")})))


# A step of the selection, so it is cached but not in the catalog.
_NETWORK = Analysis(
    name="network-of",
    description="The posts as a network of their hashtags, domains or words.",
    inputs=DatasetInputs,
    params=_NetworkParams,
    compute=_network,
    needs=("text",),
)


def network_of(dataset: Dataset, network: NetworkOf, context: Context) -> Dataset:
    made: Dataset = context.result(
        _NETWORK, DatasetInputs(dataset), _NetworkParams(network=network)
    ).model
    return made
