"""Whether a paper's winner still wins under other seeds, scalings and m."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from fuzzbench.analysis.statistics import Ranking
from fuzzbench.experiments.methods import Method
from fuzzbench.experiments.plan import Plan
from fuzzbench.experiments.runner import Execution, execute
from fuzzbench.registry import METRICS

REPEATS = 3


@dataclass(frozen=True)
class Robustness:
    metric: str
    winner: str
    given_sizes: set[str]  # The methods that got the class sizes.
    ranks: dict[str, dict[str, float]]  # By setting and method, the mean rank over the datasets.

    def leaders(self, setting: str) -> list[str]:
        ranks = self.ranks[setting]
        return [name for name, rank in ranks.items() if rank == min(ranks.values())]


def published_winner(plan: Plan, metric: str, methods: list[Method]) -> str | None:
    """The method that is best on the most datasets in the paper's own table."""
    sign, wins = 1 if METRICS[metric].better == "higher" else -1, Counter[str]()
    for dataset in dict.fromkeys(subject.published_as for subject in plan.subjects):
        values = {
            m.name: plan.config.published.value(dataset, m.published_as, metric) for m in methods
        }
        merits = {name: sign * value for name, value in values.items() if value is not None}
        wins.update(
            name for name in merits if len(merits) > 1 and merits[name] == max(merits.values())
        )
    return max(wins, key=wins.__getitem__, default=None)


def robustness(plan: Plan, how: Execution, on_run: Callable[[str], None]) -> Robustness | None:
    """One thing changes at a time. None if the paper's table names no winner among the methods."""
    paper, config = plan.config.published, plan.config
    columns = {name for row in paper.results.values() for name in row}
    methods = [method for method in plan.methods if method.published_as in columns]
    metric = next((name for name in paper.metrics if METRICS[name].needs_classes), None)
    if not metric or not (winner := published_winner(plan, metric, methods)):
        return None
    settings: dict[str, dict[str, Any]] = {"as recovered": {}}
    settings |= {f"seed {seed}": {"seed": seed} for seed in (config.seed + 1, config.seed + 2)}
    settings |= {
        f"scale {s}": {"scale": s} for s in ("none", "minmax", "zscore") if s != config.scale
    }
    if any(method.takes("m") for method in methods):
        settings |= {f"m = {m}": {"m": m} for m in (1.2, 1.5, 2, 3) if m != config.params.get("m")}
    ranks = {}
    for name, changes in settings.items():
        on_run(name)
        m = {"m": changes.pop("m")} if "m" in changes else {}
        changes |= {"repeats": min(REPEATS, config.repeats), "metrics": (metric,), "figures": ()}
        own = [replace(one, params=one.params | m) if one.takes("m") else one for one in methods]
        varied = replace(plan, config=config.model_copy(update=changes), methods=own)
        ranks[name] = Ranking.of(execute(varied, how).runs, metric).mean_ranks
    given = {m.name for m in methods if any(m.uses_class_sizes(s.data) for s in plan.subjects)}
    return Robustness(metric, winner, given, ranks)
