"""JSON that means the same to Python and to the gate."""

import json
import math
from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from ._results import Arguments, SaysoError

DEEPEST = 128


def _copy(value: object, depth: int) -> Any:
    if value is None or isinstance(value, str | int) or (isinstance(value, float) and math.isfinite(value)):
        return value
    if depth > DEEPEST:
        raise SaysoError("too_deep", f"The arguments are nested more than {DEEPEST} levels deep.")
    if isinstance(value, list | tuple):
        items = [_copy(item, depth + 1) for item in value]
        return items if isinstance(value, list) else tuple(items)
    if not isinstance(value, Mapping):
        raise SaysoError("invalid_call", f"The arguments hold a {type(value).__name__} that is not JSON.")
    if not all(isinstance(key, str) for key in value):
        raise SaysoError("invalid_call", "The arguments hold a key that is not text.")
    return {key: _copy(item, depth + 1) for key, item in value.items()}


def snapshot(arguments: object) -> Arguments:
    """A copy, since the caller keeps its own object and may change it while the call is held."""
    if not isinstance(arguments, Mapping):
        raise SaysoError("invalid_call", "The arguments must be one JSON object.")
    copy: Arguments = _copy(arguments, 1)
    return copy


def _read_float(text: str) -> float | Decimal:
    return float(text) if Decimal(repr(float(text))) == Decimal(text) else Decimal(text)


def decode(line: bytes) -> Any:
    """A number that a float would round becomes a Decimal, which `snapshot` refuses."""
    return json.loads(line, parse_float=_read_float)


def encode(message: object) -> bytes:
    try:
        return json.dumps(message, allow_nan=False, separators=(",", ":")).encode() + b"\n"
    except ValueError:
        raise SaysoError("invalid_call", "The call holds a number that JSON cannot carry.") from None
