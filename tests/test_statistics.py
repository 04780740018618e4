"""The statistics, against statsmodels and against counting."""

import itertools

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy import integrate, stats
from statsmodels.stats.multitest import multipletests
from statsmodels.stats.weightstats import DescrStatsW

from fuzzbench.analysis.statistics import Ranking, paired_tests, signed_rank_p
from fuzzbench.report.comparison import pairs_table, ranks_table


def runs_of(scores):
    """From an array of datasets by methods by repeats."""
    rows = [(f"d{d}", f"m{m}", r, value, value) for (d, m, r), value in np.ndenumerate(scores)]
    return pd.DataFrame(rows, columns=["dataset", "algorithm", "repeat", "accuracy", "sum"])


def counted_p(gaps):
    gaps = gaps[gaps != 0]
    ranks = stats.rankdata(np.abs(gaps))
    sums = np.abs(np.array(list(itertools.product([-1, 1], repeat=len(gaps)))) @ ranks)
    return (sums >= abs(np.sign(gaps) @ ranks)).mean()


@pytest.mark.parametrize("seed", range(12))
def test_ranks_and_pairs_with_and_without_ties(seed):
    rng = np.random.default_rng(seed)
    n, k = rng.integers(4, 12), rng.integers(3, 6)
    scores = (rng.normal(size=(n, k)) + np.arange(k) / 2).round(6 * (seed % 2))
    ranking = Ranking.of(runs_of(scores[..., None]), "accuracy")
    ranks = stats.rankdata(-scores, axis=1)
    assert_allclose([ranking.mean_ranks[f"m{m}"] for m in range(k)], ranks.mean(axis=0))
    # Iman and Davenport's F is that of a two-way analysis of variance on the ranks.
    between = n * ((ranks.mean(axis=0) - ranks.mean()) ** 2).sum()
    f = between * (n - 1) / ((ranks - ranks.mean(axis=0)) ** 2).sum()
    assert ranking.friedman()[1:] == pytest.approx((f, stats.f.sf(f, k - 1, (k - 1) * (n - 1))))
    pairs = ranking.pairs()
    gaps = [scores[:, int(pair.first[1])] - scores[:, int(pair.second[1])] for pair in pairs]
    assert_allclose([pair.p for pair in pairs], list(map(counted_p, gaps)))
    assert_allclose(
        [p.holm_p for p in pairs], multipletests([p.p for p in pairs], method="holm")[1]
    )
    assert [(p.wins, p.ties) for p in pairs] == [((g > 0).sum(), (g == 0).sum()) for g in gaps]
    reversed_ = Ranking.of(runs_of(scores[..., None]), "sum").mean_ranks  # Lower is better.
    assert_allclose([reversed_[f"m{m}"] for m in range(k)], k + 1 - ranks.mean(axis=0))


def test_the_critical_difference_bounds_the_range_of_normal_ranks():
    ranking = Ranking.of(runs_of(np.random.default_rng(0).random((14, 4, 1))), "accuracy")
    reach = ranking.critical_difference / np.sqrt(4 * 5 / (12 * 14))
    inside = integrate.quad(
        lambda z: 4 * stats.norm.pdf(z) * (stats.norm.cdf(z + reach) - stats.norm.cdf(z)) ** 3,
        -9,
        9,
    )
    assert inside[0] == pytest.approx(0.95)


def test_intervals_and_paired_tests_are_statsmodels():
    scores = np.random.default_rng(0).random((1, 3, 9))
    tests = paired_tests(runs_of(scores), "sum")
    assert_allclose(tests[["low", "high"]], [DescrStatsW(one).tconfint_mean() for one in scores[0]])
    p_values = [DescrStatsW(scores[0, 0] - other).ttest_mean()[1] for other in scores[0, 1:]]
    assert_allclose(tests["holm_p"][1:], multipletests(p_values, method="holm")[1])
    assert_allclose(tests["lead"][1:], (scores[0, 1:] - scores[0, 0]).mean(axis=1))
    assert paired_tests(runs_of(scores[..., :1].repeat(9, axis=2)), "sum")["p"].isna().all()


@pytest.mark.parametrize("k", [2, 3, 5])
def test_it_says_when_there_are_too_few_datasets(k):
    def always(n):
        return runs_of(np.outer(np.arange(1, n + 1), np.arange(k))[..., None] * 1.0)

    needed = Ranking.of(always(3), "accuracy").datasets_needed
    for n, enough in ((needed - 1, False), (needed, True)):
        table = pairs_table(always(n), "accuracy")
        assert (table.records[0]["holm_p"] < 0.05) == enough
        assert ("too few" in " ".join(table.notes)) != enough


def test_all_ties_and_missing_scores_conclude_nothing():
    scores = np.ones((4, 3, 2))
    scores[0, 1] = np.nan
    notes = " ".join(ranks_table(runs_of(scores), "accuracy").notes)
    assert "not shown to differ" in notes and "lack of scores: d0" in notes
    assert signed_rank_p(np.zeros(5)) == 1
