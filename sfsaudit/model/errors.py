"""Failures that a user can cause and mend. Commands show them as one line, with no traceback."""


class SfsauditError(Exception):
    """A failure whose message names its cause."""


class UnreadableError(SfsauditError):
    """The input is no readable report. The message does not repeat the file's name."""

    def __init__(self, reason: str, *, unrelated: bool = False) -> None:
        super().__init__(reason)
        self.reason = reason
        # A folder walk passes over unrelated files, but never over a damaged report.
        self.unrelated = unrelated


class BeyondLimitError(SfsauditError):
    """A report too large for some kind of comparison. The rules that need it are unchecked."""
