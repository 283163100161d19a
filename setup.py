"""What pyproject.toml cannot say: the extensions, and the top-level data packages."""

from pathlib import Path
from typing import Any

from setuptools import Extension, find_packages, setup

GRAMMAR = "sfsaudit/prose/grammar"
KERNEL = "sfsaudit/ledger/kernel"
UNWRAP = "sfsaudit/read/unwrap"
DATA = ("bin", "css", "html", "json", "md", "pyi", "scm", "tcss", "toml")


def extension(name: str, *sources: str, **options: Any) -> Extension:
    """One build serves every Python from 3.11 on."""
    limited = [("Py_LIMITED_API", "0x030B0000")]
    return Extension(name, list(sources), define_macros=limited, py_limited_api=True, **options)


setup(
    ext_modules=[
        extension(
            "sfsaudit.prose.grammar._binding",
            f"{GRAMMAR}/binding.c",
            f"{GRAMMAR}/src/parser.c",
            depends=[f"{GRAMMAR}/src/tree_sitter/parser.h"],
            include_dirs=[f"{GRAMMAR}/src"],
        ),
        extension(
            "sfsaudit.ledger._kernel",
            *sorted(path.as_posix() for path in Path(KERNEL).glob("*.c")),
            depends=[f"{KERNEL}/kernel.h"],
        ),
        extension(
            "sfsaudit.read.unwrap._beam",
            *sorted(path.as_posix() for path in Path(UNWRAP).glob("beam/*.c")),
            depends=[f"{UNWRAP}/beam/beam.h"],
        ),
    ],
    options={"bdist_wheel": {"py_limited_api": "cp311"}},
    packages=[*find_packages(include=["sfsaudit*"]), "sfsaudit.rules", "sfsaudit.schemas"],
    package_dir={"sfsaudit": "sfsaudit", "sfsaudit.rules": "rules", "sfsaudit.schemas": "schemas"},
    # Data is named here, so that the manifest's C sources stay out of the wheel.
    include_package_data=False,
    package_data={"": ["py.typed", *(f"**/*.{suffix}" for suffix in DATA)]},
    exclude_package_data={"": ["src/*", "*/src/*"]},
)
