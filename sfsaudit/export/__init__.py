"""A review as a document to hand on. An export depends on the review alone, not on the clock."""

from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from sfsaudit.export.signing import sign, signature_path
from sfsaudit.model.errors import SfsauditError
from sfsaudit.review.view import Review
from sfsaudit.saving.guard import Inputs, Target, inputs_of, refuse_to_replace
from sfsaudit.saving.streams import descriptor_of
from sfsaudit.saving.writer import saving

# A format's module, which has `render(review)`, and the end of its usual file name.
# Each is imported on demand: the templates' library would slow the other formats.
_FORMATS = {
    "markdown": ("markdown", ".signoff.md"),
    "html": ("page", ".signoff.html"),
    "json": ("statement", ".signoff.json"),
    "csv": ("spreadsheet", ".findings.csv"),
    "letter": ("letters.letter", ".letter.txt"),
    "questions": ("letters.questions", ".questions.txt"),
}
FORMATS = tuple(_FORMATS)
_SIGN_OFFS = ("markdown", "html", "json")

__all__ = ["FORMATS", "default_path", "render", "signature_path", "targets_of", "write"]


def render(review: Review, format: str, family: Sequence[Review] = ()) -> str:
    """Return the export as text. Private notes are in none. Only a letter covers a `family`."""
    if format not in _FORMATS:
        raise SfsauditError(f'"{format}" is no export format; choose from {", ".join(FORMATS)}')
    reviews = (one.as_signed() for one in (review, *family))
    text: str = import_module(f"{__name__}.{_FORMATS[format][0]}").render(*reviews)
    return text


def default_path(review: Review, format: str) -> Path:
    """Suggest a file beside the log, where the reviewer is known to be able to write."""
    return review.log_path.with_name(review.path.stem + _FORMATS[format][1])


def targets_of(format: str, path: Path, key: Path | None, inputs: Inputs = ()) -> list[Target]:
    """Return the files that an export would write. Raises SfsauditError if it may not."""
    if key and format != "json":
        raise SfsauditError("only the JSON export can be signed; use --format json with --key")
    if key and (descriptor_of(path) is not None or (path.exists() and not path.is_file())):
        raise SfsauditError(f"a signature goes beside a file, and {path} is none; give -o FILE")
    read = [*inputs, ("the signing key", key)]
    paths = [path, signature_path(path)] if key else [path]
    targets = [Target(one, read, format in _SIGN_OFFS) for one in paths]
    for target in targets:
        refuse_to_replace(target)
    return targets


def write(
    review: Review, format: str, path: Path, key: Path | None = None, family: Sequence[Review] = ()
) -> list[Path]:
    """Write an export whole or not at all, and return the files written.

    `key`, an OpenSSH key, signs a JSON export into `PATH.sig`.
    """
    inputs = inputs_of(review.path, review.settings, review.log_path, review.summary)
    targets = targets_of(format, path, key, inputs)
    content = render(review, format, family).encode("utf-8", "replace")
    contents = [content, sign(content, key)] if key else [content]
    with saving(targets) as drafts:
        for draft, one in zip(drafts, contents, strict=True):
            draft.write(one)
    return [target.path for target in targets]
