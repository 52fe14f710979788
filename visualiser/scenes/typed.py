"""A parameter's value as it is typed: after `--set`, or in a slider's box."""

import json
from typing import Any


def typed_value(text: str) -> Any:
    """JSON, a number as people type it (.5), or else a bare word."""
    for parse in (json.loads, float):
        try:
            return parse(text)
        except (ValueError, RecursionError):
            continue
    return text.strip()
