"""The choice of part-of-speech tagger."""

from dataclasses import replace
from functools import cache

from pan_evaluator.files.errors import InputError, tell
from whowrote.text.languages.pack import LanguagePack
from whowrote.text.taggers import BUILTIN

TAGGERS = (BUILTIN, "treetagger")
_OPTIONAL_LANGUAGES = {"el"}  # an installation made for release 0.2.0 has no file for Greek


@cache  # one TreeTagger process for each language, however many problems there are
def with_tagger(pack: LanguagePack, tagger: str) -> LanguagePack:
    """The pack with the tagger that the user chose. Languages that TreeTagger does not serve keep ours."""
    if tagger not in TAGGERS:
        raise InputError(f"unknown tagger '{tagger}'; choose {' or '.join(TAGGERS)}")
    if tagger == BUILTIN:
        return pack
    from whowrote.text.taggers.treetagger import TreeTagger

    try:
        return replace(pack, custom_tagger=TreeTagger(pack)) if pack.treetagger_tags else pack
    except InputError as error:
        if pack.code not in _OPTIONAL_LANGUAGES:
            raise
        tell(f"warning: the built-in tagger takes {pack.name.title()}:", *str(error).splitlines())
        return pack
