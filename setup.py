"""Compiles each module that has a .pxd file beside it. Without a compiler they stay Python."""

import ast
import hashlib
import os
import re
import shutil
import sys
import sysconfig
from contextlib import suppress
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
DECLARED = re.compile(r"^static (\w+) (__pyx_v_\w+?_([A-Z][A-Z0-9_]*));$", re.MULTILINE)
CIMPORTED = re.compile(r"^from (hmm_tagger\S+) cimport", re.MULTILINE)
KEPT = Path("build/kept")  # pip builds in a new folder each time, so compiled modules are kept here


def source_of(name):
    path = Path(*name.split("."))
    return path / "__init__.py" if path.is_dir() else path.with_suffix(".py")


@cache
def constants_of(name):
    """The whole numbers that a module assigns or imports at its top level, by name."""
    found = {}
    for statement in ast.parse(source_of(name).read_bytes()).body:
        if isinstance(statement, ast.ImportFrom) and statement.module.startswith("hmm_tagger."):
            offered = constants_of(statement.module)
            found |= {x.name: offered[x.name] for x in statement.names if x.name in offered}
        elif isinstance(statement, ast.Assign):
            with suppress(NameError):  # it needs more than numbers
                exec(ast.unparse(statement), found)
    return {key: value for key, value in found.items() if key.isupper() and type(value) is int}


def with_constants(code, constants):
    """Cython makes a variable of each constant. As a `const`, the C compiler can build it in."""
    for kind, variable, name in set(DECLARED.findall(code)):
        assignment = re.compile(rf"^ *{variable} = (.*);$", re.MULTILINE)
        if name in constants and len(assignment.findall(code)) == 1:
            code = assignment.sub(r"(void) (\1);", code).replace(
                f"static {kind} {variable};",
                f"static const {kind} {variable} = ({kind}) {constants[name] % 2**64}ULL;",
            )
    return code


@cache
def declarations_of(name):
    """A module's .pxd file, and those that it cimports, however indirectly."""
    path = source_of(name).with_suffix(".pxd")
    return {path}.union(*map(declarations_of, CIMPORTED.findall(path.read_text("utf-8"))))


def kept_path(module):
    """Where a module is kept, under a digest of all that it is made from."""
    tools = (Cython.__version__, sys.version, sysconfig.get_platform(), os.environ.get("CFLAGS"))
    digest = hashlib.sha256(repr(tools).encode())
    digest.update(Path(__file__).read_bytes())
    if module.name != SHARED:
        digest.update(repr(constants_of(module.name)).encode())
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
        sources = {module.name: Path(module.sources[0]) for module in translated}
        for module in stale:
            path = sources[module.name]
            if module.name != SHARED:
                code = with_constants(path.read_text("utf-8"), constants_of(module.name))
                path = path.with_suffix(".final.c")
                path.write_text(code, "utf-8")
            module.sources = [path.as_posix()]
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


def extension(source):
    name = ".".join(source.with_suffix("").parts)
    return Extension(name, [source.as_posix()], extra_compile_args=FLAGS, optional=True)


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
