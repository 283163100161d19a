"""Loads rules and configuration, runs the checks and builds the Audit."""
