"""Loads rules and configuration, runs the checks and builds the Audit."""

from sfsaudit.engine.config import load_settings
from sfsaudit.engine.rulebook import builtin_rules
from sfsaudit.engine.run import audit
from sfsaudit.engine.settings import Settings

__all__ = ["Settings", "audit", "builtin_rules", "load_settings"]
