"""The choice of part-of-speech tagger."""

from dataclasses import replace
from functools import cache

from pan_evaluator.files.errors import InputError
from whowrote.text.languages.pack import LanguagePack
from whowrote.text.taggers import BUILTIN

TAGGERS = (BUILTIN, "treetagger")


@cache  # one TreeTagger process for each language, however many problems there are
def with_tagger(pack: LanguagePack, tagger: str) -> LanguagePack:
    """The pack with the tagger that the user chose. Languages that TreeTagger does not serve keep ours."""
    if tagger not in TAGGERS:
        raise InputError(f"unknown tagger '{tagger}'; choose {' or '.join(TAGGERS)}")
    if tagger == BUILTIN:
        return pack
    from whowrote.text.taggers.treetagger import TreeTagger

    return replace(pack, custom_tagger=TreeTagger(pack)) if pack.treetagger_tags else pack
