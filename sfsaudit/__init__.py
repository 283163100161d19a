"""Audit SPEC SFS and SPECstorage disclosure reports. The Python API is `sfsaudit.api`."""

from sfsaudit.version import VERSION

__version__ = VERSION
