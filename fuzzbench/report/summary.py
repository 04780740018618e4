"""What `cluster` and `predict` say about their result."""

import math
from dataclasses import replace
from typing import Any

import numpy as np

from fuzzbench.clustering.result import Clustering, renamed_columns
from fuzzbench.data.choice import listed_with_reasons
from fuzzbench.data.scaling import SCALE_WORDS
from fuzzbench.metrics.base import Fit
from fuzzbench.registry import METRICS
from fuzzbench.report.description import account
from fuzzbench.report.table import Table

_MAX_FEATURES = 60


def summarise(result: Clustering) -> list[Table]:
    tables = [_clusters(result), _centers(result)]
    return tables + ([_least_certain(result)] if result.partition.n_clusters > 1 else [])


def notes(result: Clustering) -> list[str]:
    model, lines = result.model, account(result.prepared, result.digest.n_read)
    if renamed := renamed_columns(result.prepared.table):
        changes = [f"{old} as {new}" for old, new in renamed.items()]
        lines.append(
            f"Kept under a new name: {', '.join(changes[:4])}{', ...' * (len(changes) > 4)}."
        )
    estimator = model.estimator
    method = model.algorithm + (f" with m = {estimator.m_:g}" if hasattr(estimator, "m_") else "")
    method += f", on columns {SCALE_WORDS[model.scale]}"
    if result.fitted:
        ending = "Converged after" if estimator.converged_ else "Not converged after"
        method += f", from seed {estimator.random_state}. {ending} {estimator.n_iter_} iteration"
        method += "s" * (estimator.n_iter_ != 1)
    lines.append(f"Method: {method}.")
    if found := result.sweep:
        lines.append(
            f"Count: {found.choice} won the validity indices' vote, from {found.counts[0]} to "
            f"{found.counts[-1]}. `fuzzbench select` shows the evidence."
        )
    if hasattr(estimator, "feature_weights_"):
        pairs = zip(result.prepared.recipe.features, estimator.feature_weights_, strict=True)
        kept = {name: f"{weight:.2g}" for name, weight in pairs if weight}
        lines.append(f"Features kept, with their weights: {listed_with_reasons(kept)}.")
    return lines + _limit_notes(result) + (_validity(result) if result.fitted else [])


def _limit_notes(result: Clustering) -> list[str]:
    if not result.limits:
        return []
    digest, weight = result.digest, result.prepared.weight
    miss = result.limits.miss(digest.loads).max()
    met = f"the largest miss is {_amount(miss)}"
    met += f", and the heaviest row weighs {_amount(digest.heaviest)}" if weight else " rows"
    met = "all are met" if miss <= 1e-9 * digest.loads.sum() else met
    return [
        f"Limits, on {weight or 'rows'}: {met}. "
        f"They moved {digest.moved_in.sum():,} rows away from their nearest centre."
    ]


def _validity(result: Clustering) -> list[str]:
    data, count = result.prepared.data, result.partition.n_clusters
    fit = Fit(replace(data, X=result.partition.X), result.model.estimator, math.nan)
    meanings = {
        "pc": f"partition coefficient {{:.3f}} (from {1 / count:.3g}, all shared, to 1, crisp)",
        "fuzzy_silhouette": "fuzzy silhouette {:.3f} (up to 1, well apart)",
        "xie_beni": "Xie-Beni {:.3g} (lower is better)",
    }
    values = {name: METRICS[name](fit) for name in meanings}
    parts = [meanings[name].format(value) for name, value in values.items() if value == value]
    lines = [f"Validity{', on a sample' * bool(result.whole)}: {'; '.join(parts)}."] * bool(parts)
    if 1 < len(data.classes) <= 1000:
        accuracy, ari = (METRICS[name].measure(fit) for name in ("accuracy", "ari"))
        lines.append(
            f"Against {result.prepared.label}, which the fit did not see: accuracy {accuracy:.1%}, "
            f"ARI {ari:.3f}."
        )
    return lines


def _amount(value: float) -> str:
    return f"{value:,.0f}" if value % 1 == 0 or abs(value) >= 1e5 else f"{value:z,.5g}"


def _table(kind: str, title: str, records: list[dict[str, Any]], styles: dict[str, Any]) -> Table:
    shown = [
        {key.replace("_", " "): styles.get(key, str)(value) for key, value in record.items()}
        for record in records
    ]
    return replace(
        Table.plain(kind, shown), title=title, records=records, csv_columns=[*records[0]]
    )


def _clusters(result: Clustering) -> Table:
    count, digest, limits = result.partition.n_clusters, result.digest, result.limits
    columns: dict[str, Any] = {"cluster": np.arange(count), "rows": digest.rows}
    columns |= {"weight": digest.loads} if result.prepared.weight else {}
    columns["soft_mass"] = digest.soft_mass
    if limits:
        columns |= {"size": limits.low} if limits.exact else {"min": limits.low, "max": limits.high}
        columns["moved_in"] = digest.moved_in
    records = [{key: values[i].item() for key, values in columns.items()} for i in range(count)]
    styles = dict.fromkeys(columns, _amount) | {"soft_mass": lambda v: _amount(float(f"{v:.9g}"))}
    title = f"{result.prepared.table.name}: {digest.rows.sum():,} rows in {count} clusters"
    return replace(_table("clusters", title, records, styles), notes=notes(result))


def _centers(result: Clustering) -> Table:
    features, centers = result.prepared.recipe.features, result.model.centers
    records = [
        {"column": name} | {f"cluster_{i}": value for i, value in enumerate(values)}
        for name, values in zip(features, centers.T.tolist(), strict=True)
    ]
    styles = dict.fromkeys(list(records[0])[1:], _amount)
    table = _table("centers", "Centres, in the columns' own units", records[:_MAX_FEATURES], styles)
    more = [f"--format json has all {len(records):,} columns."] * (len(records) > _MAX_FEATURES)
    return replace(table, records=records, notes=more)


def _least_certain(result: Clustering) -> Table:
    records = result.digest.doubtful
    styles: dict[str, Any] = dict.fromkeys(("membership", "rival_membership"), "{:.3f}".format)
    styles |= {"name": "{:.40}".format, "moved": lambda moved: "yes" * moved}
    hard = result.model.estimator.traits.memberships == "hard"
    table = _table("least_certain", "The least certain rows", records, styles)
    return replace(table, notes=["This method is hard, so these memberships are FCM's."] * hard)
