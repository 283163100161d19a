"""Loads rules and configuration, runs the checks and builds the Audit."""

from sfsaudit.engine.configuration.loading import load_settings
from sfsaudit.engine.configuration.settings import Settings
from sfsaudit.engine.rulebook import builtin_rules
from sfsaudit.engine.run import audit

__all__ = ["Settings", "audit", "builtin_rules", "load_settings"]
