"""Every benchmark, or those that are named: `python benchmarks/run.py fcm metrics`."""

import sys
import warnings
from importlib import import_module, metadata

from fuzzbench.experiments.record import environment

SECTIONS = [
    *("fcm", "passes", "defaults", "methods", "metrics", "readers", "commands", "sharing"),
    *("sizes", "studies", "large"),
]
PEERS = [
    "tribble-clustering",
    "fuzzy-c-means",
    "scikit-fuzzy",
    "soft-clustering",
    "k-means-constrained",
]

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(SECTIONS):
        sys.exit(f"There is no benchmark {min(unknown)}; choose from {', '.join(SECTIONS)}")
    warnings.simplefilter("ignore")
    for facts in (*environment().values(), {peer: metadata.version(peer) for peer in PEERS}):
        print(", ".join(f"{name} {value}" for name, value in facts.items()))
    for name in sys.argv[1:] or SECTIONS:
        section = import_module(name)
        print(f"\n## {name}\n\n{section.__doc__}\n", flush=True)
        section.main()
