"""A review as a document to hand on. An export depends on the review alone, not on the clock."""

from importlib import import_module
from pathlib import Path

from sfsaudit.export.files import refuse_to_overwrite, write_atomically
from sfsaudit.export.signing import sign, signature_path
from sfsaudit.model.errors import SfsauditError
from sfsaudit.review import Review

# A format's module, which has `render(review)`, and the end of its usual file name.
_FORMATS = {
    "markdown": ("markdown", ".signoff.md"),
    "html": ("page", ".signoff.html"),
    "json": ("statement", ".signoff.json"),
    "csv": ("sheet", ".findings.csv"),
    "questions": ("letter", ".questions.txt"),
}
FORMATS = tuple(_FORMATS)

__all__ = ["FORMATS", "default_path", "refuse_to_overwrite", "render", "signature_path", "write"]


def render(review: Review, format: str) -> str:
    """Return the export as text. Private notes are in none."""
    if format not in _FORMATS:
        raise SfsauditError(f'"{format}" is no export format; choose from {", ".join(FORMATS)}')
    text: str = import_module(f"{__name__}.{_FORMATS[format][0]}").render(review)
    return text


def default_path(review: Review, format: str) -> Path:
    """Suggest a file beside the log, where the reviewer is known to be able to write."""
    return review.log_path.with_name(review.path.stem + _FORMATS[format][1])


def write(review: Review, format: str, path: Path, key: Path | None = None) -> list[Path]:
    """Write an export whole or not at all, and return the files written.

    `key`, an OpenSSH key, signs a JSON export into `PATH.sig`. Raises SfsauditError rather than
    write over any report, any log or the key.
    """
    if key and format != "json":
        raise SfsauditError("only the JSON export can be signed; use --format json with --key")
    files = {path: render(review, format).encode("utf-8", "replace")}
    for target in [path, signature_path(path)] if key else [path]:
        refuse_to_overwrite(target, review, key)
    if key:
        files[signature_path(path)] = sign(files[path], key)
    write_atomically(files)
    return list(files)
