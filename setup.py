"""What pyproject.toml cannot say: the grammar extension, and the top-level data packages."""

from setuptools import find_packages, setup

setup(
    packages=[*find_packages(include=["sfsaudit*"]), "sfsaudit.rules", "sfsaudit.schemas"],
    package_dir={"sfsaudit": "sfsaudit", "sfsaudit.rules": "rules", "sfsaudit.schemas": "schemas"},
    package_data={
        "": ["py.typed", "*.pyi", "**/*.toml", "**/*.json", "**/*.scm", "**/*.tcss", "**/*.j2"]
    },
)
