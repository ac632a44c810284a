"""Chapter 8's code and its table of names, against the real libraries."""

import re

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.decomposition import PCA

from pca_explainer import load_dataset, pca
from tests.chapters import prose

D = load_dataset("usarrests").values
OURS = pca(D[:47], z_scores=True)


def code_for(library):
    return re.search(rf"(?s)<summary>{library}</summary>\s+```\w+\n(.*?)```", prose(8))[1]


def assert_as_ours(found, stretch=1):
    """stretch: how many times ours its eigenvalues should be."""
    signs = np.sign((found["P"] * OURS.eigenvectors[:2]).sum(axis=1))
    scores = OURS.factors(D[47:], keep=2)
    assert_allclose(found["eigenvalues"], stretch * OURS.eigenvalues[:2])
    assert_allclose(found["P"] * signs[:, None], OURS.eigenvectors[:2])
    assert_allclose(found["loadings"] * signs, stretch**0.5 * OURS.loadings().to_numpy()[:, :2])
    assert_allclose(found["scores"] * signs, stretch**0.5 * scores)
    assert_allclose(found["rebuilt"], OURS.reconstruct(scores))


@pytest.mark.parametrize(("library", "stretch"), [("scikit-learn", 47 / 46), ("NumPy alone", 1)])
def test_the_python_code(library, stretch):
    names = {}
    exec(code_for(library), names)
    assert_as_ours(names, stretch)


def test_the_numpy_code_with_a_constant_column():
    source, names = code_for("NumPy alone"), {}
    exec(source.replace(".values\n", ".values\nD = np.insert(D, 1, 0.1, axis=1)\n"), names)
    assert names["P"].shape == (2, 5)
    assert_allclose(names["eigenvalues"], OURS.eigenvalues[:2])


def test_scikit_learns_names_and_the_svd():
    model, fit = PCA(svd_solver="full").fit(D), pca(D)
    U, s, Vt = np.linalg.svd(D - D.mean(axis=0), full_matrices=False)
    expected = {
        "mean_": fit.mean,
        "components_": fit.eigenvectors,
        "explained_variance_": fit.eigenvalues,
        "explained_variance_ratio_": fit.variance_share,
    }
    for name, ours in expected.items():
        assert f"`{name}`" in prose(8)
        assert_allclose(abs(getattr(model, name)), abs(ours))
    assert_allclose(abs(model.transform(D)), abs(U * s))
    assert_allclose(abs(model.components_), abs(Vt))
    assert_allclose(model.explained_variance_, s**2 / 49)
