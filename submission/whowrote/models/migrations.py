"""Brings the header of an earlier release's model file up to the present format."""

from typing import Any

# Format 1 stored no names for the default verifier. These are its columns, and must never change.
_FORMAT_1_FEATURES = {
    "collection": [
        *("S-norm", "smoothed S-norm", "rivals", "shortfall", "joint length", "known texts", "known spare"),
        *("cohort size", "known agreement", "trust"),
    ],
    "lone": [
        *("shared habits", "shared habits against halves", "distance", "count gaps", "joint length"),
        *("reference size", "known texts", "length gap", "several known texts", "known agreement"),
    ],
}


def migrated(header: dict[str, Any]) -> dict[str, Any]:
    if header["format"] > 1:  # format 3 only adds arrays, which a reader of format 2 must not overlook
        return header
    settings = dict(header["settings"])
    features = {"points": settings.pop("features")} if header["method"] == "knn" else _FORMAT_1_FEATURES
    return header | {"features": features, "tagger": settings.pop("tagger", None), "settings": settings}
