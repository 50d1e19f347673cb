"""Turns `--set KEY=VALUE` pairs into a method's settings."""

from collections.abc import Callable, Mapping
from typing import Any

from pan_evaluator.files.errors import InputError

Parser = Callable[[str], Any]  # raises ValueError with what it expected


def whole_number(least: int, most: int) -> Parser:
    def parse(value: str) -> int:
        if not (value.isdecimal() and len(value) < 20 and least <= int(value) <= most):
            raise ValueError(f"a whole number from {least} to {most}")
        return int(value)

    return parse


def one_of(*choices: str) -> Parser:
    def parse(value: str) -> str:
        if value not in choices:
            raise ValueError(f"one of: {', '.join(choices)}")
        return value

    return parse


def yes_or_no(value: str) -> bool:
    return one_of("yes", "no")(value) == "yes"


def parse_settings(given: Mapping[str, str], parsers: Mapping[str, Parser], user: str) -> dict[str, Any]:
    parsed = {}
    for key, value in given.items():
        if key not in parsers:
            raise InputError(f"{user} has no setting '{key}'; it has: {', '.join(parsers) or 'none'}")
        try:
            parsed[key] = parsers[key](str(value))
        except ValueError as error:
            raise InputError(f"--set {key}={value}: expected {error}") from error
    return parsed
