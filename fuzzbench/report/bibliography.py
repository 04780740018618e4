"""BibTeX for the methods and the data of a study."""

import re
from typing import Any

import yaml

from fuzzbench.experiments.plan import Plan
from fuzzbench.report.formats import latex_text
from fuzzbench.storage import BUNDLED


def references_of(plan: Plan) -> list[dict[str, Any]]:
    works = yaml.safe_load((BUNDLED / "configs/published/references.yaml").read_bytes())
    used = {method.algorithm for method in plan.methods}
    found = {key: work | {"key": key} for key, work in works.items() if used & {*work.pop("for")}}
    for subject in plan.subjects:
        if (entry := subject.entry.entry) and entry.credit:
            key = "data_" + (entry.variant_of or str(subject.entry))
            # A credit is not always a list of names, so it is kept whole.
            found[key] = {
                "key": key,
                "title": entry.title,
                "credit": entry.credit,
                "doi": entry.doi,
            }
        elif subject.entry.uci:
            key = f"data_uci_{subject.entry.uci}"
            found[key] = {
                "key": key,
                "title": f"UCI Machine Learning Repository, dataset {subject.entry.uci}",
            }
    return list(found.values())


def bibtex(references: list[dict[str, Any]]) -> str:
    entries = [
        "% These details were not checked against the publishers' records. Check before you cite.\n"
    ]
    for work in references:
        fields = {
            name: latex_text(str(value)) for name, value in work.items() if value and name != "key"
        }
        fields["title"] = "{" + fields["title"] + "}"
        if "credit" in fields:
            fields["author"] = "{" + fields.pop("credit") + "}"
        if work.get("doi"):
            fields["doi"] = re.sub(r"[{}\\]", "", work["doi"])
        kind = (
            "article"
            if "journal" in fields
            else "book"
            if "publisher" in fields
            else "inproceedings"
            if "booktitle" in fields
            else "misc"
        )
        lines = "".join(f",\n  {name} = {{{value}}}" for name, value in fields.items())
        entries.append(f"@{kind}{{{work['key']}{lines}\n}}\n")
    return "\n".join(entries)
