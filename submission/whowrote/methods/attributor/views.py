"""The views that the attributor counts, by family. A new one is a name here, followed by retraining."""

from whowrote.features.views import VIEWS

# Editions of one author differ in their quotes, dashes and line breaks, so only spellings and typography see those.
_NAMES = {
    "characters": ("character 3-grams", "character 5-grams"),
    "words": ("lower-case words", "capitalised words, numbers and marks", "plain word pairs", "exact spellings"),
    "grammar": ("frames of common words", "frames of parts of speech"),
    "typography": ("pairs of marks and spaces", "runs of capitals and spaces", "punctuation and line starts"),
}
FAMILIES = {family: [VIEWS[name] for name in names] for family, names in _NAMES.items()}
ATTRIBUTION_VIEWS = [view for views in FAMILIES.values() for view in views]
