"""Compiles each module that has a .pxd file beside it. Without a compiler they stay Python."""

import os
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, find_packages, setup

DIRECTIVES = {
    "language_level": 3,
    "annotation_typing": False,  # annotations are for mypy; the C types are in the .pxd
    "infer_types": True,
    "boundscheck": False,  # models are validated when they are loaded
    "wraparound": False,
    "initializedcheck": False,
    "cdivision": True,
    "auto_pickle": False,
}
# No fast-math and no fused multiply-add: compiled and uncompiled results must be equal.
FLAGS = [] if os.name == "nt" else ["-O3", "-g0", "-ffp-contract=off"]
SHARED = "hmm_tagger._cython"  # Cython's code for buffers, which each module would otherwise repeat


def extensions(sources):
    modules = [
        Extension(".".join(s.with_suffix("").parts), [s.as_posix()], extra_compile_args=FLAGS)
        for s in sources
    ]
    modules.append(Extension(SHARED, [SHARED.replace(".", "/") + ".c"], extra_compile_args=FLAGS))
    compiled = cythonize(
        modules,
        compiler_directives=DIRECTIVES,
        build_dir="build/c",
        shared_utility_qualified_name=SHARED,
    )
    for module in compiled:
        module.optional = True
    return compiled


if __name__ == "__main__":
    hot_loops = [pxd.with_suffix(".py") for pxd in sorted(Path("hmm_tagger").rglob("*.pxd"))]
    setup(
        packages=[*find_packages(include=["hmm_tagger*"]), "hmm_tagger.models"],
        package_dir={"hmm_tagger.models": "models"},
        package_data={"": ["py.typed", "*.pxd", "*.safetensors", "*.hmm", "*.md", "*.css"]},
        include_package_data=False,
        ext_modules=extensions(hot_loops),
        options={"build_ext": {"parallel": os.cpu_count()}},
    )
