"""The chart of accuracy against speed."""

import matplotlib
from matplotlib.figure import Figure

OURS, THEIRS = "#1d5fa8", "#6b7785"


def draw(points, path):
    """`points` has each tagger's accuracy and its words a second."""
    figure = Figure(figsize=(7, 3.8), layout="constrained")
    axes = figure.subplots()
    for name, (accuracy, rate) in points.items():
        colour = OURS if name.startswith("hmm-tagger") else THEIRS
        axes.scatter(rate, accuracy, color=colour, s=50, zorder=3)
        axes.annotate(
            name.replace("`", ""),
            (rate, accuracy),
            (-8, -3),
            textcoords="offset points",
            ha="right",
            color=colour,
        )
    axes.set(xscale="log", xlabel="words a second, one core", ylabel="accuracy (%)")
    axes.set_title("Tagging the UD English EWT test set with UPOS tags", loc="left")
    axes.margins(0.18, 0.1)
    axes.grid(color="#e1e5ea")
    axes.spines[["top", "right"]].set_visible(False)
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "0"}):
        figure.savefig(path, metadata={"Date": None, "Creator": None})
