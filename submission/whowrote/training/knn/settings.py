"""What can be set when training the nearest-neighbour verifier."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from whowrote.methods.settings import one_of, parse_settings, whole_number


@dataclass(frozen=True)
class KnnSettings:
    """The defaults are the repairs that the paper's discussion asks for."""

    weights: str = "language"
    selection: str = "probability"
    thresholds: str = "learned"
    leave_out: str = "corpus"
    neighbours: int = 3
    makers: int = 5
    starts: int = 20
    steps: int = 20
    descent_neighbours: int = 20
    seed: int = 0

    @classmethod
    def parse(cls, given: Mapping[str, str]) -> "KnnSettings":
        parsed = parse_settings(given, _PARSERS, "training knn")
        return replace(PRESETS[parsed.pop("preset", "repaired")], **parsed)


PRESETS = {
    "repaired": KnnSettings(),
    "published": KnnSettings(
        weights="shared",
        selection="coverage",
        thresholds="fixed",
        leave_out="problem",
        starts=500,
        steps=60,
        descent_neighbours=3,
    ),
}
_PARSERS = {
    "preset": one_of(*PRESETS),
    "weights": one_of("language", "shared"),
    "selection": one_of("probability", "coverage"),
    "thresholds": one_of("learned", "fixed"),
    "leave_out": one_of("corpus", "problem"),
    "neighbours": whole_number(1, 100),
    "makers": whole_number(1, 100),
    "starts": whole_number(1, 1000),
    "steps": whole_number(1, 1000),
    "descent_neighbours": whole_number(1, 100),
    "seed": whole_number(0, 2**32),
}
