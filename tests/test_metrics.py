from itertools import permutations
from types import SimpleNamespace

import numpy as np
import pytest
from sklearn import metrics

from fuzzbench.data.dataset import Dataset
from fuzzbench.metrics.base import Fit
from fuzzbench.registry import METRICS


def score(name, classes, labels):
    names, y = np.unique(classes, return_inverse=True)
    data = Dataset("test", np.zeros((len(y), 1)), ("x",), y, tuple(map(str, names)))
    return METRICS[name].measure(Fit(data, SimpleNamespace(labels_=np.array(labels)), 0.0))


def random_partitions(seed):
    rng = np.random.default_rng(seed)
    n = rng.integers(1, 60)
    return rng.integers(rng.integers(1, 5), size=n), rng.integers(rng.integers(1, 5), size=n)


@pytest.mark.parametrize("seed", range(40))
def test_pair_and_information_scores_are_scikit_learns(seed):
    pair = random_partitions(seed)
    nmi = metrics.normalized_mutual_info_score(*pair, average_method="geometric")
    assert score("ri", *pair) == pytest.approx(metrics.rand_score(*pair))
    assert score("ari", *pair) == pytest.approx(metrics.adjusted_rand_score(*pair))
    assert score("nmi", *pair) == pytest.approx(nmi, abs=1e-12)


@pytest.mark.parametrize("seed", range(40))
def test_accuracy_and_sum_come_from_the_best_of_all_matchings(seed):
    classes, labels = random_partitions(seed)
    renamed = [np.array(order)[labels] for order in permutations(range(4))]
    errors, gaps = min(
        (
            (new != classes).sum(),
            np.abs(np.bincount(new, None, 4) - np.bincount(classes, None, 4)).sum(),
        )
        for new in renamed
    )
    assert score("accuracy", classes, labels) == pytest.approx(1 - errors / len(labels))
    assert score("sum", classes, labels) == pytest.approx(gaps / len(labels))


@pytest.mark.parametrize("seed", range(5))
def test_f_measure_weighs_each_classes_best_f1(seed):
    classes, labels = random_partitions(seed)
    best = {
        t: max(metrics.f1_score(classes == t, labels == i) for i in set(labels))
        for t in set(classes)
    }
    assert score("fm", classes, labels) == pytest.approx(np.mean([best[t] for t in classes]))


def test_pair_counts_do_not_overflow():
    classes = np.arange(2_000_000) % 2
    assert score("ari", classes, 1 - classes) == 1
