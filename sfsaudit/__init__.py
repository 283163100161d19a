"""Audit SPEC SFS and SPECstorage disclosure reports."""
