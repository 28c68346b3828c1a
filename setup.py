"""Compiles each module that has a .pxd file beside it. Without a compiler they stay Python."""

import hashlib
import os
import re
import runpy
import shutil
import sys
import sysconfig
from functools import cache
from pathlib import Path

import Cython
from Cython.Build import cythonize
from setuptools import Extension, find_packages, setup
from setuptools.command.build_ext import build_ext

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
DECLARATIONS = sorted(Path("hmm_tagger").rglob("*.pxd"))
CIMPORTED = re.compile(r"^from (hmm_tagger\S+) cimport", re.MULTILINE)
EXTERNAL = re.compile(r"^    const \w+ ([A-Z0-9_, ]+)$", re.MULTILINE)  # in a `cdef extern` block
SHARED_CONSTANTS = ("base/hashes", "hmm/sparse/costs", "segmentation/layout", "text/traits")
KEPT = Path("build/kept")  # pip builds in a new folder each time, so compiled modules are kept here


def source_of(name):
    path = Path(*name.split("."))
    return path / "__init__.py" if path.is_dir() else path.with_suffix(".py")


@cache
def declarations_of(name):
    """A module's .pxd file, and those that it cimports, however indirectly."""
    path = source_of(name).with_suffix(".pxd")
    return {path}.union(*map(declarations_of, CIMPORTED.findall(path.read_text("utf-8"))))


def kept_path(module):
    """Where a module is kept, under a digest of all that it is made from."""
    tools = (Cython.__version__, sys.version, sysconfig.get_platform(), os.environ.get("CFLAGS"))
    digest = hashlib.sha256(repr((tools, module.define_macros)).encode())
    digest.update(Path(__file__).read_bytes())
    if module.name != SHARED:
        for path in [source_of(module.name), *sorted(declarations_of(module.name))]:
            digest.update(path.read_bytes())
    return KEPT / module.name / (digest.hexdigest()[:16] + sysconfig.get_config_var("EXT_SUFFIX"))


class BuildOnce(build_ext):
    """Translates and compiles only the modules that were not kept by an earlier build."""

    def build_extensions(self):
        stale = [x for x in self.extensions if x.name == SHARED or not kept_path(x).exists()]
        translated = cythonize(
            stale,
            compiler_directives=DIRECTIVES,
            build_dir="build/c",
            shared_utility_qualified_name=SHARED,
            nthreads=os.cpu_count() if sys.platform == "linux" else 0,  # which needs fork
        )
        sources = {module.name: module.sources for module in translated}
        for module in stale:
            module.sources = sources[module.name]
        super().build_extensions()

    def build_extension(self, module):
        kept, built = kept_path(module), Path(self.get_ext_fullpath(module.name))
        if kept.exists():
            built.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(kept, built)
            return
        super().build_extension(module)
        shutil.rmtree(kept.parent, ignore_errors=True)
        kept.parent.mkdir(parents=True)
        shutil.copy(built, kept)


def macros_for(declarations):
    """An imported constant is a C variable, so the hottest loops declare theirs as external."""
    values = {}
    for module in SHARED_CONSTANTS:
        values |= runpy.run_path(f"hmm_tagger/{module}.py")
    names = " ".join(EXTERNAL.findall(declarations.read_text("utf-8"))).replace(",", "").split()
    return [(name, hex(values[name])) for name in names]


def extension(source):
    name = ".".join(source.with_suffix("").parts)
    macros = macros_for(source.with_suffix(".pxd")) if name != SHARED else []
    return Extension(
        name, [source.as_posix()], define_macros=macros, extra_compile_args=FLAGS, optional=True
    )


if __name__ == "__main__":
    sources = [path.with_suffix(".py") for path in DECLARATIONS]
    setup(
        packages=[*find_packages(include=["hmm_tagger*"]), "hmm_tagger.models"],
        package_dir={"hmm_tagger.models": "models"},
        package_data={"": ["py.typed", "*.pxd", "*.safetensors", "*.hmm", "*.md", "*.css"]},
        include_package_data=False,
        ext_modules=list(map(extension, [*sources, Path(*SHARED.split(".")).with_suffix(".c")])),
        cmdclass={"build_ext": BuildOnce},
        options={"build_ext": {"parallel": os.cpu_count()}},
    )
