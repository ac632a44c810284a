"""The figures in the prose: they are stored, they are legible, and they draw what they say."""

import re
from base64 import b64decode
from io import BytesIO

import numpy as np
import pytest
from numpy.testing import assert_allclose
from PIL import Image

from pca_explainer import load_dataset, pca
from tests.chapters import NOTEBOOKS, assert_legible, prose
from tools.figures import IMAGE, SHARPNESS, draw

IMAGES = [image for chapter in range(len(NOTEBOOKS)) for image in IMAGE.finditer(prose(chapter))]
CELLS = {cell.id: cell.source for notebook in NOTEBOOKS for cell in notebook.cells}


def arrows(name):
    """Each named arrow, as a vector."""
    texts = [text for axes in draw(name).axes for text in axes.texts if text.get_gid()]
    return {text.get_gid(): np.subtract(text.xy, text.xyann) for text in texts}


def clouds(name):
    dots = [each for axes in draw(name).axes for each in axes.collections if each.get_gid()]
    return {each.get_gid(): np.asarray(each.get_offsets()) for each in dots}


def cosine(a, b):
    return abs(a @ b) / np.linalg.norm(a) / np.linalg.norm(b)


@pytest.mark.parametrize("image", IMAGES, ids=lambda image: image["name"])
def test_a_figure_is_stored_described_legible_and_on_white(image):
    figure = draw(image["name"])
    assert_legible(figure)
    assert len(image["alt"].split()) >= 10
    stored = Image.open(BytesIO(b64decode(re.search(r'base64,([^"]+)', image[0])[1])))
    assert_allclose(stored.size, SHARPNESS * figure.bbox.size, atol=1)  # or else `make notebooks`
    assert min(stored.convert("RGB").getpixel((0, 0))) > 245  # so its ink shows in the dark theme


@pytest.mark.parametrize("claim", ["1-2", "2-6", "2-7", "3-3", "5-3", "5-4", "7-2", "9-2"])
def test_a_claims_figure_shows_without_opening_anything(claim):
    before = CELLS[f"claim-{claim}"].partition("<img data-figure")
    assert before[1] and before[0].count("<details") == before[0].count("</details>")


def test_the_right_angles_are_true():
    parts, triangle = arrows("proofs.perpendicular_parts"), arrows("proofs.right_triangle")
    for one, other, whole in [parts.values(), triangle.values()]:
        assert cosine(one, other) < 1e-12
        assert_allclose(one + other, whole)
    shadows = clouds("formulas.relation")["rows"] @ arrows("formulas.relation")["a"]
    assert np.ptp(shadows) < 1e-12


def test_only_the_eigenvector_keeps_its_direction():
    drawn = arrows("formulas.stretched")
    assert cosine(drawn["v"], drawn["Sv"]) == pytest.approx(1)
    assert cosine(drawn["a"], drawn["Sa"]) < 0.9


def test_the_new_axes_leave_the_cloud_whole_and_uncorrelated():
    X, F = clouds("proofs.new_axes").values()
    assert_allclose(F @ F.T, X @ X.T, atol=1e-9)
    assert abs(np.corrcoef(F.T)[0, 1]) < 1e-12 < 0.7 < np.corrcoef(X.T)[0, 1]


def test_the_mean_pulls_and_the_units_turn():
    assert cosine(*arrows("proofs.pull_of_the_mean").values()) < 0.4
    assert cosine(*arrows("data.feet_and_metres").values()) < 0.9


def test_the_map_is_of_the_states_scores():
    crime = load_dataset("usarrests")
    assert_allclose(clouds("data.states")["states"], pca(crime, True).factors(crime, keep=2))
