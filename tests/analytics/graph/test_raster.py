import numpy as np
import pytest

from analytics.graph.layout import raster

RED_AND_BLUE = np.array([[255, 0, 0, 1], [0, 0, 255, 1]])


def ink_of(points, colours, shape=(60, 80)):
    ends = np.arange(len(points)).reshape(-1, 2).T
    return raster.line_ink(np.array(points, float), ends, np.array(colours), RED_AND_BLUE, shape)


@pytest.mark.parametrize("seed", range(10))
def test_a_line_leaves_as_much_ink_as_it_is_long_around_its_middle(seed):
    ends = np.random.default_rng(seed).uniform(2, 58, (2, 2))
    ink = ink_of(ends, [0])[..., 3]
    assert ink.sum() == pytest.approx(np.linalg.norm(ends[0] - ends[1]), abs=1.5)
    middle = (np.indices(ink.shape) * ink).sum(axis=(1, 2))[::-1] / ink.sum() + 0.5
    assert middle == pytest.approx(ends.mean(axis=0), abs=0.6)


@pytest.mark.parametrize("seed", range(4))
def test_a_crop_is_the_same_part_of_the_whole_however_many_threads_paint_it(seed):
    points = np.random.default_rng(seed).uniform(-200, 300, (42_000, 2))
    colours = np.arange(21_000) % 2
    halves = [ink_of(points[at : at + 21_000], colours[:10_500]) for at in (0, 21_000)]
    crop = ink_of(points - (30, 20), colours, (25, 35))
    np.testing.assert_allclose(crop[..., 3], sum(halves)[20:45, 30:65, 3], rtol=1e-3)


def test_lines_far_outside_or_of_no_length_leave_nothing():
    assert not ink_of([[-1e9, -5], [1e9, -5], [9, 9], [9, 9], [1e12, 0], [1e12, 50]], [0] * 3).any()


def test_crossing_lines_mix_their_colours_and_darken():
    picture = raster.developed(
        ink_of([[0, 10.5], [80, 10.5], [20.5, 0], [20.5, 60]], [0, 1]), 0.2, 50
    )
    assert picture[10, 5].tolist() == [255, 0, 0, 51]
    assert picture[10, 20, :3].tolist() == [128, 0, 128]
    assert picture[10, 20, 3] > 51


def test_a_dot_covers_its_area():
    picture = np.zeros((40, 40, 4), np.uint8)
    colour = np.array([[0, 200, 0, 255]], np.uint8)
    raster.add_dots(picture, np.array([[20, 20]]), np.array([10]), colour)
    assert picture[..., 3].sum() / 255 == pytest.approx(np.pi * 100, rel=0.01)
    assert picture[20, 20].tolist() == [0, 200, 0, 255]
