"""A user's TOML files: read, validated, and explained when they are wrong."""

import difflib
import json
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import tomli

from sfsaudit.engine.rulebook import data_folder
from sfsaudit.model.errors import SfsauditError

if TYPE_CHECKING:
    from jsonschema import ValidationError
    from jsonschema.protocols import Validator

FORMAT = 1
_MOST_BYTES = 1_000_000
_TYPE_NAMES = {
    "array": "a list",
    "boolean": "true or false",
    "integer": "a whole number",
    "number": "a number",
    "object": "a table",
    "string": "text",
}


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(_MOST_BYTES + 1)
        if len(data) > _MOST_BYTES:
            raise SfsauditError(f"{path}: larger than 1 MB, the limit for a TOML file")
        # JSON's detection covers what Windows editors write: UTF-16, and byte order marks.
        return data.decode(json.detect_encoding(data))
    except OSError as error:
        raise SfsauditError(f"{path}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise SfsauditError(f"{path}: not UTF-8 text (at byte {error.start})") from error


def parse_toml(text: str, path: Path) -> dict[str, Any]:
    try:
        return tomli.loads(text)
    except (ValueError, RecursionError) as error:
        raise SfsauditError(f"{path}: not valid TOML: {error}") from error


def validate(document: Any, schema: str, origin: Path | str) -> None:
    """Raise an error that names the file, the key and the expected value."""
    from jsonschema.exceptions import best_match

    written = document.get("format") if isinstance(document, Mapping) else None
    if isinstance(written, int) and written > FORMAT:
        raise SfsauditError(
            f"{origin}: format {written} needs a newer sfsaudit; this one reads format {FORMAT}"
        )
    errors = list(_validator(schema).iter_errors(document))
    # A mistyped key also leaves a required one missing; the typing mistake is the news.
    mistyped = [error for error in errors if error.validator == "additionalProperties"]
    if error := best_match(mistyped or errors):
        key = ".".join(str(part) for part in error.absolute_path if isinstance(part, str))
        raise SfsauditError(": ".join(filter(None, (str(origin), key, _explain(error)))))


def suggestion(word: str, choices: Iterable[str]) -> str:
    """Return `; did you mean "x"?`, or nothing where no choice is close."""
    word, choices = word.lower(), list(choices)
    longer = [choice for choice in choices if len(word) > 3 and word in choice]
    close = longer or difflib.get_close_matches(word, choices, n=1)
    return f'; did you mean "{close[0]}"?' if close else ""


def shown(value: object) -> str:
    """Write a value as it stands in TOML."""
    return json.dumps(value, default=str, ensure_ascii=False)


@cache
def _validator(name: str) -> "Validator":
    from jsonschema import Draft202012Validator

    schema = (data_folder("schemas") / f"{name}.schema.json").read_text("utf-8")
    return Draft202012Validator(json.loads(schema))


def _explain(error: "ValidationError") -> str:
    schema: Any = error.schema
    wanted: Any = error.validator_value
    found: Any = error.instance
    match str(error.validator):
        case "additionalProperties":
            known = list(schema["properties"])
            key = next(key for key in found if key not in known)
            hint = suggestion(key, known) or f"; expected one of {', '.join(known)}"
            return f'unknown key "{key}"{hint}'
        case "required":
            return f'the key "{next(key for key in wanted if key not in found)}" is missing'
        case "enum":
            hint = suggestion(str(found), wanted)
            if hint and len(wanted) > 5:
                return f"{shown(found)} is unknown{hint}"
            return f"expected one of {', '.join(wanted)}, not {shown(found)}{hint}"
        case "const":
            return f"expected {shown(wanted)}, not {shown(found)}"
        case "type" if "title" not in schema:
            return f"expected {_TYPE_NAMES[wanted]}, not {shown(found)}"
    # A schema's title says in words what its constraints ask for.
    return f"expected {schema['title']}, not {shown(found)}" if "title" in schema else error.message
