"""A parameter's value as it is typed: after `--set`, or in a slider's box."""

import json
import re
from typing import Any


def typed_value(text: str) -> Any:
    """JSON, a number as people type it (.5), or else a bare word."""
    for parse in (json.loads, float):
        try:
            return parse(text)
        except ValueError, RecursionError:
            continue
    return text.strip()


def typed_values(text: str) -> list[Any]:
    """Several, with commas or spaces between them."""
    return [typed_value(word) for word in re.findall(r"[^\s,;、\[\]]+", text)]


def as_typed(value: Any) -> str:
    """One value, as a box shows it and takes it back."""
    if value is None or isinstance(value, bool):
        return str(value).lower()
    return f"{value:.12g}" if isinstance(value, float) else str(value)
