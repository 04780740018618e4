"""What a reader needs to repeat a study: versions, hardware, seeds and checksums."""

import platform
from importlib.metadata import version
from typing import Any

from llvmlite.binding import get_host_cpu_name

from fuzzbench import __version__
from fuzzbench.experiments.plan import Plan, seed_for
from fuzzbench.kernels.threads import available_cores

_LIBRARIES = ("numba", "numpy", "pandas", "scikit-learn", "scipy")


def environment() -> dict[str, Any]:
    versions = {"fuzzbench": __version__, "python": platform.python_version()}
    return {
        "versions": versions | {name: version(name) for name in _LIBRARIES},
        "hardware": {
            "system": f"{platform.system()} {platform.machine()}",
            "cpu": get_host_cpu_name(),
            "cores": available_cores(),
        },
    }


def record(plan: Plan) -> dict[str, Any]:
    config = plan.config

    def seeds(entry: Any, purpose: str) -> list[int]:
        return [seed_for(config, entry, repeat, purpose) for repeat in range(config.repeats)]

    datasets = {
        subject.name: {
            "source": subject.entry.model_dump(mode="json", by_alias=True, exclude_defaults=True),
            "sha256": subject.data.checksum,
            "start_seeds": seeds(subject.entry, "start"),
        }
        | ({"data_seeds": seeds(subject.entry, "data")} if subject.entry.mixture else {})
        for subject in plan.subjects
    }
    return environment() | {
        "config": plan.name,
        "seed": config.seed,
        "repeats": config.repeats,
        "scale": config.scale,
        "datasets": datasets,
        "algorithms": {m.name: {"name": m.algorithm, "params": m.params} for m in plan.methods},
    }
