"""The choice of part-of-speech tagger."""

from dataclasses import replace
from functools import cache

from pan_files.errors import InputError
from whowrote.languages.pack import LanguagePack

TAGGERS = ("builtin", "treetagger")


@cache  # one TreeTagger process for each language, however many problems there are
def with_tagger(pack: LanguagePack, tagger: str) -> LanguagePack:
    """The pack with the tagger that the user chose. Languages that TreeTagger does not serve keep ours."""
    if tagger not in TAGGERS:
        raise InputError(f"unknown tagger '{tagger}'; choose {' or '.join(TAGGERS)}")
    if tagger == "builtin":
        return pack
    from whowrote.languages.treetagger import TAG_MAPS, TreeTagger

    return replace(pack, custom_tagger=TreeTagger(pack)) if pack.code in TAG_MAPS else pack
