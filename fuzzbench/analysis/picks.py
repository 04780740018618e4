"""Which count each validity index picks, in a study whose methods differ in n_clusters alone."""

from fuzzbench.clustering.sweep import pick, vote
from fuzzbench.experiments.runner import Study
from fuzzbench.registry import METRICS

VOTE = "vote"


def picks(study: Study) -> dict[str, dict[str, list[int | None]]]:
    """By dataset and index, the pick in each repeat. The indices' vote is one more."""
    plan, runs = study.plan, study.runs
    indices = [name for name in plan.config.metrics if METRICS[name].index]
    counts = {method.name: method.params["n_clusters"] for method in plan.methods}
    usable = runs[(runs["error"] == "") & runs["merged"].ne(True)]
    usable = usable.assign(count=usable["algorithm"].map(counts)).set_index("count")
    found: dict[str, dict[str, list[int | None]]] = {}
    for subject in plan.subjects:
        own = usable[usable["dataset"] == subject.name]
        repeats = [own[own["repeat"] == repeat] for repeat in range(plan.config.repeats)]
        each = {name: [pick(name, one[name].to_dict()) for one in repeats] for name in indices}
        found[subject.name] = each | {VOTE: list(map(vote, zip(*each.values(), strict=True)))}
    return found
