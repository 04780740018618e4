"""The table of claims."""

from dataclasses import replace

from fuzzbench.analysis.claims import HOLDS, judge_claims
from fuzzbench.experiments.runner import Study
from fuzzbench.report.table import Table


def claims_table(study: Study) -> Table:
    judged, runs = judge_claims(study), study.runs
    blocks = [
        [[claim.text, *(f"{one.verdict} ({one.evidence})" for one in (theirs, ours))]]
        for claim, theirs, ours in judged
    ]
    records = [
        {"claim": claim.text, "in_the_paper": theirs.verdict, "verdict": ours.verdict}
        | {"evidence": ours.evidence, "value": float(ours.verdict == HOLDS)}
        | {"settled": bool(runs["converged"].all())}
        for claim, theirs, ours in judged
    ]
    columns = ["claim", "in_the_paper", "verdict", "evidence"]
    groups = [("", ["By the paper's numbers", "By our runs"])]
    table = Table("claims", "Claims", ["Claim"], groups, blocks, records, columns)
    if not judged:
        return replace(table, notes=["The config has no claims."])
    notes = ["To beat is to score strictly better. A difference can come from our reconstruction."]
    if given := ", ".join(runs.loc[runs["given_sizes"], "algorithm"].unique()):
        notes.append(f"Given the true class sizes: {given}.")
    return replace(table, notes=notes)
