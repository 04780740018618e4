"""How a study was run, in the words that stand under its tables."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any

from fuzzbench.algorithms.settings import defaults
from fuzzbench.data.scaling import SCALE_WORDS
from fuzzbench.experiments.methods import Method
from fuzzbench.experiments.plan import Plan, Subject
from fuzzbench.experiments.record import environment
from fuzzbench.experiments.runner import Study
from fuzzbench.registry import ALGORITHMS, METRICS

GIVEN_SIZES, OWN_PROTOCOL = "†", "*"
_ALWAYS_STATED = ("init", "n_init", "stop", "tol", "max_iter")


def marked(plan: Plan) -> dict[str, str]:
    """Each method's name, with its marks."""
    own = set(exceptions(plan))
    return {
        method.name: method.name
        + GIVEN_SIZES * any(method.uses_class_sizes(subject.data) for subject in plan.subjects)
        + OWN_PROTOCOL * (method.name in own)
        for method in plan.methods
    }


def exceptions(plan: Plan) -> list[str]:
    """The methods whose starts, restarts or stopping rule are not those of most."""

    def rules(method: Method) -> str:
        own = defaults(method.algorithm) | method.params
        # Another library may take the same names, but draws and stops in its own way.
        ours = "stop" in own and not hasattr(ALGORITHMS[method.algorithm], "original")
        return repr([*map(own.get, _ALWAYS_STATED), method.leaps]) if ours else method.name

    each = {method.name: rules(method) for method in plan.methods}
    tally = Counter(each.values())
    usual = max(tally, key=lambda rule: (tally[rule], rule not in each), default=None)
    return [name for name, rule in each.items() if rule != usual and len(each) > 1]


def origin(subject: Subject) -> str:
    """What a dataset really is, or "" if its name says it all."""
    source, entry = str(subject.entry), subject.entry.entry
    if entry and entry.reconstructed:
        return "reconstructed"
    if subject.entry.mixture:
        return "generated"
    if entry and entry.variant_of:
        source = entry.variant_of
    parts = [source, *subject.data.notes]
    return "" if [part.lower() for part in parts] == [subject.name.lower()] else ", ".join(parts)


def _grouped(pairs: Iterable[tuple[str, str]]) -> str:
    """ "a, b: x; c: y" from the pairs (a, x), (b, x) and (c, y)."""
    names = defaultdict(list)
    for name, text in pairs:
        if text:
            names[text].append(name)
    return "; ".join(f"{', '.join(some)}: {text}" for text, some in names.items())


def _settings(params: dict[str, Any]) -> str:
    spelt = {True: "true", False: "false"}
    return ", ".join(
        f"{key}={spelt[value] if isinstance(value, bool) else value}"
        for key, value in params.items()
    )


def _parameters(study: Study) -> str:
    plan, each = study.plan, {}
    for method in plan.methods:
        model = method.estimator(plan.subjects[0].data)
        stated = {key: getattr(model, key) for key in _ALWAYS_STATED if method.takes(key)}
        each[method.name] = stated | method.params
    # What most methods share is said once.
    grids = {key for entry in plan.config.algorithms for key in entry.grid}  # The names say these.
    each = {
        name.partition(" (")[0] if grids else name: {
            k: v for k, v in own.items() if f"{k}={v}" not in name
        }
        for name, own in each.items()
    }
    everyone = list(each.values())
    shared = {
        key: value
        for own in everyone[:20]
        for key, value in own.items()
        if all(key in other for other in everyone)
        and 2 * sum(other[key] == value for other in everyone) > len(everyone)
    }
    others = _grouped(
        (name, _settings({k: v for k, v in own.items() if shared.get(k, ...) != v}))
        for name, own in each.items()
    )
    sentences = [_settings(shared), others]
    automatic = [m.name for m in plan.methods if m.takes_auto_m]
    found = study.runs[study.runs["algorithm"].isin(automatic)].dropna(subset="m")
    if len(found):
        pairs = found[["dataset", "m"]].drop_duplicates().itertuples(index=False)
        values = _grouped((dataset, f"{m:g}") for dataset, m in pairs)
        sentences.append(f"m was chosen without labels, once for each dataset ({values})")
    if any(method.uses_class_count for method in plan.methods):
        finders = [m.name for m in plan.methods if ALGORITHMS[m.algorithm].traits.finds_count]
        others = f", except for {', '.join(finders)}, which find their own" * bool(finders)
        sentences.append(f"The cluster count is the number of classes{others}")
    return "Parameters: " + ". ".join(filter(None, sentences)) + "."


def protocol(study: Study) -> list[str]:
    plan, config = study.plan, study.plan.config
    data = f"Data: {SCALE_WORDS[config.scale]}."
    if all(origin(subject) == "generated" for subject in plan.subjects):
        data += " All are generated."
    elif origins := _grouped((subject.name, origin(subject)) for subject in plan.subjects):
        data += f" {origins}."
    if any(subject.entry.mixture for subject in plan.subjects) and config.repeats > 1:
        data += " Generated data are drawn afresh for each repeat."
    repeats = f"Repeats: {config.repeats}, from seed {config.seed}; like starts are shared."
    lines = [data, _parameters(study), repeats]
    if any(METRICS[name].timed for name in config.metrics):
        hardware = environment()["hardware"]
        lines.append(
            "Times: the fit alone, with its FCM start and densities, without compilation, on "
            f"{hardware['cores']} cores ({hardware['cpu']})."
        )
        plain = [m.name for m in plan.methods if not ALGORITHMS[m.algorithm].traits.compiled]
        lines[-1] += (
            f" These do not run on our compiled kernels, as the rest do: {', '.join(plain)}."
            if plain
            else " All run on compiled kernels."
        )
    if exceptions(plan):
        lines.append(
            f"{OWN_PROTOCOL} Its starts, restarts or stopping rule differ from the others'."
        )
    if any(m.uses_class_sizes(s.data) for m in plan.methods for s in plan.subjects):
        lines.append(f"{GIVEN_SIZES} Given the true class sizes, which the others do not know.")
    if plan.not_run:
        lines.append(f"Not run: {_grouped(plan.not_run.items())}.")
    if any(subject.entry.noise for subject in plan.subjects):
        lines.append(
            "Noise: rows drawn evenly in the data's bounding box, afresh for each repeat. They "
            "are clustered but not scored."
        )
    rebuilt = [
        m for m in plan.methods if ALGORITHMS[m.algorithm].traits.formulas == "reconstructed"
    ]
    if rebuilt:
        names = dict.fromkeys(method.family for method in rebuilt)
        lines.append(f"Reconstructed, in part or whole: {', '.join(names)}.")
    warned = study.runs[study.runs["warning"] != ""]
    for (name, warning), runs in warned.groupby(["algorithm", "warning"], sort=False):
        lines.append(f"{name} on {', '.join(runs['dataset'].unique())}: {warning}")
    for note in config.notes:
        about = " on ".join(filter(None, [", ".join(note.algorithms), ", ".join(note.datasets)]))
        lines.append(f"{about or 'Note'}: {note.text}")
    return lines
