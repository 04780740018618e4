"""Whether methods differ: over datasets, as Demšar (2006) advises, and on each one."""

import math
from dataclasses import dataclass
from itertools import combinations

import numpy as np
import pandas as pd
from scipy import stats

from fuzzbench.kernels.jit import Floats
from fuzzbench.registry import METRICS

ALPHA = 0.05
MAX_METHODS = 40  # Beyond this, pairs are too many to read or to correct for.


def interval(values: Floats) -> tuple[float, float]:
    """The 95% confidence interval of the mean, by Student's t. One value gives none."""
    if len(values) < 2:
        return math.nan, math.nan
    half = stats.t.ppf(1 - ALPHA / 2, len(values) - 1) * values.std(ddof=1) / len(values) ** 0.5
    return float(values.mean() - half), float(values.mean() + half)


def holm(p_values: Floats) -> Floats:
    order, adjusted = np.argsort(p_values), np.empty(len(p_values))
    adjusted[order] = np.maximum.accumulate(p_values[order] * np.arange(len(order), 0, -1))
    return np.minimum(adjusted, 1.0)


def _tidy(values: Floats) -> Floats:
    """To 12 digits, so that sums taken in another order still tie."""
    return np.array([float(f"{value:.12g}") for value in values.ravel()]).reshape(values.shape)


def signed_rank_p(gaps: Floats) -> float:
    """Wilcoxon's test. Equal results count for neither side."""
    gaps = np.array([float(f"{gap:.9g}") for gap in gaps if gap])
    if not len(gaps):
        return 1.0
    tied = len(set(np.abs(gaps))) < len(gaps)
    if not tied or len(gaps) > 50:
        return float(stats.wilcoxon(gaps).pvalue)
    # With ties SciPy permutes slowly or approximates, so count the sums of (doubled) ranks.
    ranks, ways = (2 * stats.rankdata(np.abs(gaps))).astype(int), np.ones(1)
    for rank in ranks:
        ways = (np.r_[ways, np.zeros(rank)] + np.r_[np.zeros(rank), ways]) / 2
    return min(1.0, 2 * float(ways[: min(ranks[gaps > 0].sum(), ranks[gaps < 0].sum()) + 1].sum()))


@dataclass(frozen=True)
class Pair:
    first: str
    second: str
    wins: int
    ties: int
    losses: int
    p: float
    holm_p: float


@dataclass(frozen=True)
class Ranking:
    """Methods over datasets, by one metric."""

    metric: str
    merits: pd.DataFrame  # Datasets by methods: the mean score, negated if lower is better.
    left_out: list[str]  # Datasets on which some method has no score, and methods with none at all.

    @classmethod
    def of(cls, runs: pd.DataFrame, metric: str) -> Ranking:
        datasets, methods = runs["dataset"].unique(), runs["algorithm"].unique()
        scores = runs[metric].astype(float).replace([np.inf, -np.inf], np.nan)
        means = scores.groupby([runs["dataset"], runs["algorithm"]]).mean().unstack()
        whole = means.reindex(index=datasets, columns=methods).dropna(axis=1, how="all").dropna()
        sign = 1 if METRICS[metric].better == "higher" else -1
        merits = pd.DataFrame(sign * _tidy(whole.to_numpy()), whole.index, whole.columns)
        left_out = [name for name in datasets if name not in whole.index]
        return cls(metric, merits, left_out + [name for name in methods if name not in whole])

    @property
    def is_possible(self) -> bool:
        n_datasets, n_methods = self.merits.shape
        return n_datasets > 1 and 1 < n_methods <= MAX_METHODS

    @property
    def mean_ranks(self) -> dict[str, float]:
        """The best first. Methods that tie on a dataset share their ranks."""
        return self.merits.rank(axis=1, ascending=False).mean().sort_values(kind="stable").to_dict()

    def friedman(self) -> tuple[float, float, float] | None:
        """Its chi-squared, and Iman and Davenport's F with its p. It needs three methods."""
        n, k = self.merits.shape
        if k < 3:
            return None
        if (self.merits.nunique(axis=1) == 1).all():
            return 0.0, 0.0, 1.0
        chi2 = float(stats.friedmanchisquare(*self.merits.to_numpy().T).statistic)
        if (
            n * (k - 1) - chi2 < 1e-9
        ):  # One order on every dataset: F is infinite, but this is exact.
            return chi2, math.inf, float(math.factorial(k)) ** (1 - n)
        f = (n - 1) * chi2 / (n * (k - 1) - chi2)
        return chi2, f, float(stats.f.sf(f, k - 1, (k - 1) * (n - 1)))

    @property
    def critical_difference(self) -> float:
        """Nemenyi's: mean ranks further apart than this differ."""
        n, k = self.merits.shape
        return float(
            stats.studentized_range.ppf(1 - ALPHA, k, np.inf) * math.sqrt(k * (k + 1) / (12 * n))
        )

    @property
    def datasets_needed(self) -> int:
        """With fewer, no pair can differ after Holm's correction, even if one always wins."""
        return math.floor(math.log2(2 * math.comb(self.merits.shape[1], 2) / ALPHA)) + 1

    def pairs(self) -> list[Pair]:
        names = list(combinations(self.mean_ranks, 2))
        gaps = [(self.merits[first] - self.merits[second]).to_numpy() for first, second in names]
        p_values = np.array(list(map(signed_rank_p, gaps)))
        return [
            Pair(
                *pair,
                int((gap > 0).sum()),
                int((gap == 0).sum()),
                int((gap < 0).sum()),
                float(p),
                float(adjusted),
            )
            for pair, gap, p, adjusted in zip(names, gaps, p_values, holm(p_values), strict=True)
        ]


def paired_tests(runs: pd.DataFrame, metric: str) -> pd.DataFrame:
    """On each dataset, each method's mean and interval, and a paired t-test against the first.

    Repeats pair up by their shared data and starts. Holm's correction is within a dataset.
    """
    sign, records = 1 if METRICS[metric].better == "higher" else -1, []
    for dataset, own in runs.groupby("dataset", sort=False):
        scores = own.pivot(index="repeat", columns="algorithm", values=metric).astype(float)
        scores = scores[own["algorithm"].unique()].replace([np.inf, -np.inf], np.nan)
        rows = []
        for name, column in scores.items():
            values, gaps = (
                column.dropna().to_numpy(),
                (scores.iloc[:, 0] - column).dropna().to_numpy(),
            )
            gaps = gaps * (np.abs(gaps) > 1e-12 * np.abs(values).max(initial=0))
            testable = name != scores.columns[0] and len(gaps) > 1
            # Results that never vary give a test nothing to go on.
            varies = testable and np.ptp(gaps) > 1e-9 * np.abs(gaps).max()
            low, high = interval(values)
            rows.append(
                {
                    "dataset": dataset,
                    "algorithm": name,
                    "mean": column.mean(),
                    "low": low,
                    "high": high,
                }
                | {"lead": sign * gaps.mean() if testable else math.nan}
                | {"p": float(stats.ttest_1samp(gaps, 0).pvalue) if varies else math.nan}
            )
        tested = [row for row in rows if not math.isnan(row["p"])]
        for row, adjusted in zip(tested, holm(np.array([row["p"] for row in tested])), strict=True):
            row["holm_p"] = adjusted
        records += rows
    return pd.DataFrame(
        records, columns=["dataset", "algorithm", "mean", "low", "high", "lead", "p", "holm_p"]
    )
