"""A picture of F1 against flock size and rounds, as in the crow search paper's Figures 3 and 4."""

from pathlib import Path
from typing import Any

from hareg.errors import InputError, check_choice
from hareg.files import replacing


def check_picture(path: Path) -> None:
    check_choice("picture format", path.suffix.lower(), (".png", ".svg", ".pdf"))
    if not path.parent.is_dir():
        raise InputError(f"There is no folder {path.parent} to put the picture in.")


def write_curves(path: Path, report: dict[str, Any]) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(9, 3.6), layout="constrained")
    panels = figure.subplots(1, 2, sharey=True)
    for panel, (setting, points) in zip(panels, report["curves"].items(), strict=True):
        values, scores = [p[setting] for p in points], [100 * p["f1"] for p in points]
        panel.plot(values, scores, marker="o", label=report["method"])
        baseline = report["baseline"]
        panel.axhline(100 * baseline["f1"], color="grey", linestyle="--", label=baseline["method"])
        panel.set_xlabel("Flock size" if setting == "flock" else "Rounds")
        panel.grid(alpha=0.3)
    panels[0].set_ylabel(f"F1 on {report['instances']:,} instances")
    panels[0].legend()
    with replacing(path) as draft:
        figure.savefig(draft)
