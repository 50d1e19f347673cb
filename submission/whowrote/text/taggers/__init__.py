"""Part-of-speech taggers: our own, and the user's TreeTagger."""

BUILTIN = "builtin"
