"""The search for the one protocol that explains a whole published column."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import product
from typing import Any

from fuzzbench.algorithms.settings import defaults, quiet_fits
from fuzzbench.analysis.audit.copies import Variant, variants_of
from fuzzbench.analysis.verdicts import rounds_to
from fuzzbench.data.scaling import Scale, Scaling
from fuzzbench.errors import InputError
from fuzzbench.experiments.methods import Method
from fuzzbench.experiments.plan import Plan, Subject
from fuzzbench.metrics.base import Fit
from fuzzbench.registry import ALGORITHMS, METRICS

RANDOM_STARTS = 4
_SCALES: tuple[Scale, ...] = ("none", "minmax", "zscore")
_STARTS: list[dict[str, Any]] = [
    {"init": "k-means++", "n_init": "auto"},
    {"init": "random", "n_init": 1},
]
_FUZZIFIERS = [{"m": m} for m in (1.2, 1.5, 2, 2.5, 3)]
_STOPS: list[dict[str, Any]] = [
    {"stop": "memberships", "tol": 1e-3},
    {"stop": "centers", "tol": 1e-6, "max_iter": 1000},
]


@dataclass(frozen=True)
class Protocol:
    """What all the datasets share."""

    scale: Scale
    params: dict[str, Any]
    changes: tuple[str, ...]  # In words, where it departs from the config.


@dataclass(frozen=True)
class Trial:
    variant: Variant
    values: dict[str, float]
    n_matched: int
    exact: bool
    near: bool  # One value matches, and every other is close.
    distance: float

    @property
    def credit(self) -> float:
        return 1.0 if self.exact else 0.5 * self.near


@dataclass(frozen=True)
class Search:
    method: Method
    protocol: Protocol
    best: dict[str, Trial]  # By dataset, under that protocol.
    tried: dict[str, int]  # By dataset: the combinations of protocol and data.
    fitted: dict[str, int]  # Of those, how many give every digit.
    n_protocols: int
    n_as_good: int  # Protocols that explain as much, with the winner.


def _protocols(plan: Plan, method: Method) -> list[Protocol]:
    own = defaults(method.algorithm) | method.params

    def choices(*others: dict[str, Any]) -> list[dict[str, Any]]:
        usable = (one for one in others if one.keys() <= own.keys())
        return [{}, *(one for one in usable if any(own[key] != one[key] for key in one))]

    axes = choices(*_FUZZIFIERS), choices(*_STARTS), choices(*_STOPS)
    protocols = []
    for scale, *parts in product(_SCALES, *axes):
        changes = [f"scale={scale}"] * (scale != plan.config.scale)
        changes += [", ".join(f"{k}={v}" for k, v in part.items()) for part in parts if part]
        protocols.append(
            Protocol(scale, {k: v for part in parts for k, v in part.items()}, tuple(changes))
        )
    return protocols


def targets_of(plan: Plan, subject: Subject, method: Method) -> dict[str, Decimal]:
    paper = plan.config.published
    names = [name for name in paper.metrics if METRICS[name].needs_classes]
    values = {name: paper.value(subject.published_as, method.published_as, name) for name in names}
    return {name: value for name, value in values.items() if value is not None}


def _outcomes(
    method: Method, protocol: Protocol, variant: Variant, metrics: list[str], averaged: bool
) -> list[dict[str, float]]:
    """What one run could give or, if the paper reports a mean, the mean."""
    raw = variant.data
    data = replace(raw, X=Scaling.of(raw.X, protocol.scale).apply(raw.X))
    params, found = method.params_for(data) | protocol.params, []
    for seed in range(RANDOM_STARTS if params.get("init") == "random" else 1):
        try:
            model = ALGORITHMS[method.algorithm](**params, random_state=seed).fit(data.X)
        except InputError:  # Such as too few distinct rows, once a column has gone.
            return []
        found.append({name: METRICS[name](Fit(data, model, 0.0)) for name in metrics})
    return (
        [{name: sum(one[name] for one in found) / len(found) for name in metrics}]
        if averaged
        else found
    )


def _trial(variant: Variant, values: dict[str, float], targets: dict[str, Decimal]) -> Trial:
    matched = sum(rounds_to(values[name], target) for name, target in targets.items())
    gaps = [
        abs(values[name] - float(target)) / METRICS[name].close for name, target in targets.items()
    ]
    return Trial(
        variant, values, matched, matched == len(targets), matched > 0 and max(gaps) <= 1, sum(gaps)
    )


def searchable(plan: Plan, method: Method) -> list[Subject]:
    """Generated data cannot give a paper's digits, except by chance."""
    first = {subject.published_as: subject for subject in reversed(plan.subjects)}
    fixed = (s for s in plan.subjects if first[s.published_as] is s and not s.entry.mixture)
    return [subject for subject in fixed if targets_of(plan, subject, method)]


def search(plan: Plan, method: Method, on_step: Callable[[str], None]) -> Search:
    protocols, averaged = _protocols(plan, method), not plan.config.published.single_run
    best: list[dict[str, Trial]] = [{} for _ in protocols]
    tried, fitted, known = {}, {}, dict[Any, list[dict[str, float]]]()
    for subject in searchable(plan, method):
        on_step(subject.name)
        targets, variants = (
            targets_of(plan, subject, method),
            list(variants_of(subject.entry, subject.data)),
        )
        tried[subject.name], fitted[subject.name] = len(variants) * len(protocols), 0
        for index, protocol in enumerate(protocols):
            trials = []
            for variant in variants:
                if (key := (index, variant.data.checksum, *targets)) not in known:
                    with quiet_fits():
                        known[key] = _outcomes(method, protocol, variant, [*targets], averaged)
                own = [_trial(variant, values, targets) for values in known[key]]
                fitted[subject.name] += any(trial.exact for trial in own)
                # Other data are considered only if they earn it.
                trials += [trial for trial in own if trial.credit or variant is variants[0]]
            if trials:
                best[index][subject.name] = min(
                    trials, key=lambda t: (-t.credit, t.variant.licence, t.distance)
                )

    def merit(index: int) -> tuple[float, float, float]:
        trials = best[index].values()
        licence = len(protocols[index].changes) + sum(trial.variant.licence for trial in trials)
        return (
            sum(trial.credit for trial in trials),
            -licence,
            -sum(trial.distance for trial in trials),
        )

    winner = max(range(len(protocols)), key=merit)
    if not merit(winner)[0]:  # Nothing fits, so nothing speaks against the stated protocol.
        winner = next(index for index, one in enumerate(protocols) if not one.changes)
    as_good = sum(merit(index)[0] == merit(winner)[0] for index in range(len(protocols)))
    return Search(method, protocols[winner], best[winner], tried, fitted, len(protocols), as_good)


def recovered(plan: Plan, found: Search) -> Plan:
    """The config under the winning protocol. Cells that chose their data are calibrated."""
    values = plan.config.model_dump(by_alias=True, exclude_unset=True)
    values |= {"scale": found.protocol.scale, "title": f"{plan.config.title} (recovered protocol)"}
    # The stated protocol's notes no longer hold.
    values |= {"params": plan.config.params | found.protocol.params, "notes": []}
    for entry, given in zip(values["algorithms"], plan.config.algorithms, strict=True):
        if given.name == found.method.algorithm:
            entry["params"] = {
                k: v for k, v in given.params.items() if k not in found.protocol.params
            }
    values["datasets"], changed = [], []
    for subject in plan.subjects:
        trial = found.best.get(subject.name)
        entry = trial.variant.entry if trial else subject.entry
        names = subject.entry.model_dump(include={"published_as", "group"}, exclude_none=True)
        values["datasets"].append(
            entry.model_dump(by_alias=True, exclude_unset=True) | names | {"as": subject.name}
        )
        changed += [subject.name] * (entry is not subject.entry)
    if changed:
        cells = {"datasets": changed, "algorithms": [found.method.name]}
        values["calibrated"] = [*values.get("calibrated", ()), cells]
    return Plan.from_values(plan.name, values)
