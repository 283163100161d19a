"""Holds each figure's value against its links, and gathers those that disagree."""
