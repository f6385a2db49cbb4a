import numpy as np
import pytest
from scipy.spatial.distance import pdist

from analytics.graph.layout.barnes_hut import repulsion
from analytics.graph.layout.forceatlas import Forces, forceatlas2
from analytics.graph.layout.spacing import thinned
from analytics.graph.pairs import Pairs
from tests.builders import network


@pytest.mark.parametrize("seed", range(6))
def test_repulsion_is_near_the_sum_over_every_pair_of_a_component(seed):
    random = np.random.default_rng(seed)
    size = int(random.integers(1, 900))
    points = random.normal(size=(size, 2)) * random.choice([5, 80], (size, 1))
    points[: size // 8] = points[0]  # more in one place than a cell holds
    mass, component = random.pareto(1.5, size) + 1, random.integers(3, size=size)
    apart = points[:, None] - points
    strength = mass * (component[:, None] == component) / ((apart**2).sum(axis=2) + 0.01)
    exact = (apart * strength[..., None]).sum(axis=1)
    error = np.linalg.norm(repulsion(points, mass, component, random.random()) - exact, axis=1)
    assert error.mean() <= 0.02 * np.linalg.norm(exact, axis=1).mean()


def test_two_accounts_settle_where_pull_and_push_are_equal():
    """The pull is the distance d, and the push is 2 * 2 / d."""
    forces = Forces(Pairs.of(network("a>b").adjacency).matrix(), np.zeros(2, int), gravity=0)
    assert pdist(forceatlas2(forces, np.random.default_rng(0))) == pytest.approx([2], abs=0.02)


def test_thinning_swells_a_clump_and_keeps_its_order():
    random = np.random.default_rng(0)
    clump, others = random.normal(500, 6, (2000, 2)), random.uniform(0, 1000, (300, 2))
    after = thinned(np.vstack([clump, others]), 2)
    assert after[:2000].std() > 2 * clump.std()
    assert np.corrcoef(after[:2000, 0], clump[:, 0])[0, 1] > 0.95
    assert np.median(np.abs(after[2000:] - others)) < 5
