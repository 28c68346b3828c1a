"""Runs hmm-tagger beside its peers: `python benchmarks CORPORA [SECTION...]`.

CORPORA is the folder that corpora/README.md describes. Needs `pip install ".[benchmarks]"`.
"""

import os
import sys

# One core for everyone. These are read when the libraries are imported.
os.environ.update(RAYON_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1")

import accuracy
import adapter
import chinese
import classic
import correcting
import discovery
import english
import entities
import formats
import keywords
import learning
import lemmas
import options
import pipelines
import processes
import rivals
import scaling
import search
import treebanks
from data import Data

SECTIONS = {
    "accuracy": accuracy.rows,
    "rivals": rivals.rows,
    "english": english.rows,
    "chinese": chinese.rows,
    "classic": classic.rows,
    "search": search.rows,
    "keywords": keywords.rows,
    "pipelines": pipelines.rows,
    "entities": entities.rows,
    "discovery": discovery.rows,
    "adapter": adapter.rows,
    "treebanks": treebanks.rows,
    "lemmas": lemmas.rows,
    "options": options.rows,
    "formats": formats.rows,
    "learning": learning.rows,
    "correcting": correcting.rows,
    "processes": processes.rows,
    "scaling": scaling.rows,
}

if __name__ == "__main__":
    if len(sys.argv) < 2 or not set(sys.argv[2:]) <= set(SECTIONS):
        sys.exit(f"{__doc__}Sections: {', '.join(SECTIONS)}")
    data = Data(sys.argv[1])
    for name in sys.argv[2:] or SECTIONS:
        print(f"\n## {name}\n")
        heading = None
        for row in SECTIONS[name](data):
            if row._fields != heading:
                columns = " | ".join(field.replace("_", " ") for field in row._fields)
                print("\n" * bool(heading) + f"| {columns} |\n" + "|---" * len(row) + "|")
                heading = row._fields
            print(f"| {' | '.join(row)} |", flush=True)
