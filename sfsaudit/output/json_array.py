"""JSON written as it comes. Apart from writer.py, so that the other formats load no json."""

import json
from typing import Any, TextIO


class JsonArray:
    """A JSON array written an item a line, after `opening`."""

    def __init__(self, stream: TextIO, opening: str = "") -> None:
        self._stream = stream
        self._separator = "\n"
        stream.write(f"{opening}[")

    def add(self, item: Any) -> None:
        self._stream.write(self._separator + json.dumps(item))
        self._separator = ",\n"

    def close(self) -> None:
        self._stream.write("]" if self._separator == "\n" else "\n]")
