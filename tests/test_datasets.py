import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.stats import norm
from sklearn import datasets, preprocessing

from fuzzbench import InputError, load_dataset
from fuzzbench.data import catalogue
from fuzzbench.data.gaussians import Mixture
from fuzzbench.data.scaling import Scaling
from fuzzbench.schema import checked
from fuzzbench.storage import BUNDLED


def test_every_bundled_file_has_its_credit_licence_and_checksum():
    files = {entry.file: entry for entry in catalogue.entries().values() if entry.file}
    assert set(files) == {path.name for path in (BUNDLED / "datasets").glob("*.csv*")}
    for entry in files.values():
        assert entry.credit and entry.licence
        assert entry.table("").names[-1] == "class"


def test_a_changed_file_is_refused():
    entry = catalogue.entries()["iris"].model_copy(update={"file": "iris_uci.csv"})
    with pytest.raises(InputError, match="does not match its checksum"):
        entry.table("iris")


def test_iris_is_fishers():
    assert_array_equal(load_dataset("Iris").X, datasets.load_iris().data)
    assert (load_dataset("iris_uci").X != load_dataset("iris_fisher").X).sum() == 3


@pytest.mark.parametrize(
    ("name", "shape", "sizes"),
    [
        ("wisconsin_699", (699, 8), [458, 241]),
        ("wisconsin_683", (683, 9), [444, 239]),
        ("wholesale_spending", (440, 6), [142, 298]),
        ("set1", (1300, 2), [1000, 100, 200]),
        ("set2", (1200, 2), [1000, 200]),
        ("set3", (1900, 2), [1300, 300, 300]),
        ("set4", (1500, 2), [900, 300, 300]),
    ],
)
def test_the_papers_variants(name, shape, sizes):
    data = load_dataset(name)
    assert (data.X.shape, data.class_sizes) == (shape, sizes)


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("breast", {}, "(?s)ambiguous.*breast_tissue.*wdbc"),
        ("irsi", {}, "did you mean 'iris'"),
        ("iris", {"drop": "petal_widht"}, "did you mean 'petal_width'"),
        ("iris", {"rows": 10}, "only a generated dataset"),
        ("breast_cancer_wisconsin", {}, "16 missing values.*bare_nuclei"),
        ("set1", {"rows": 10**10}, "more than the 500,000,000 values"),
        ("uci:abc", {}, "valid integer"),
    ],
)
def test_bad_requests_name_their_cause(name, options, cause):
    with pytest.raises(InputError, match=cause):
        load_dataset(name, **options)


def test_generated_rows_have_the_moments_asked_for():
    covariance = [[2, 1.2], [1.2, 1]]
    mixture = Mixture(
        [
            {"rows": 40_000, "center": [5, -1], "covariance": covariance, "label": "a"},
            {"rows": 40_000, "center": [0, 0], "sigma": [3, 0.5]},
            {"rows": 10, "center": [9, 9], "label": "a"},
        ]
    )
    data = mixture.draw("test", seed=1)
    assert data.class_sizes == [40_010, 40_000]
    assert_allclose(data.X[:40_000].mean(axis=0), [5, -1], atol=0.03)
    assert_allclose(np.cov(data.X[:40_000].T), covariance, atol=0.05)
    assert_allclose(data.X[data.y == 1].std(axis=0), [3, 0.5], rtol=0.02)
    assert data.checksum == mixture.draw("again", 1).checksum != mixture.draw("other", 2).checksum


def test_bayes_accuracy_of_two_like_gaussians():
    mixture = Mixture([{"rows": 50_000, "center": [0]}, {"rows": 50_000, "center": [2]}])
    assert mixture.bayes_accuracy(mixture.draw("test", 0)) == pytest.approx(norm.cdf(1), abs=0.005)


@pytest.mark.parametrize(
    ("spread", "cause"),
    [
        ({"covariance": [[1, 2], [2, 1]]}, "positive definite"),
        ({"covariance": [[1]]}, "2 by 2"),
        ({"sigma": [1, 2, 3]}, "3 values"),
        ({"sigma": -1}, "greater than 0"),
    ],
)
def test_impossible_gaussians_are_refused(spread, cause):
    with pytest.raises(InputError, match=cause):
        checked(Mixture, [{"rows": 5, "center": [0, 0], **spread}])


@pytest.mark.parametrize(
    ("scale", "theirs"), [("minmax", preprocessing.minmax_scale), ("zscore", preprocessing.scale)]
)
def test_scaling_is_scikit_learns_in_any_unit(scale, theirs):
    X = load_dataset("ionosphere").X  # One column is constant.
    for unit in (1, 1e-200, 1e200):
        scaling = Scaling.of(X * unit, scale)
        assert_allclose(scaling.apply(X * unit), theirs(X), atol=1e-12)
        assert_allclose(scaling.undo(theirs(X)) / unit, X, atol=1e-12)
