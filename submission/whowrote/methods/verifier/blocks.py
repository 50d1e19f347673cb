"""Divides an input into collections of one language and bounded size, whatever the order of its problems."""

import hashlib
import math
from collections import defaultdict
from dataclasses import dataclass, field

from whowrote.problems import VerificationProblem, VerificationProblems
from whowrote.text.languages import PACKS, TELLING_CHARACTERS, choose_pack
from whowrote.text.languages.pack import LanguagePack

_BLOCK_TEXTS = 1200  # comparing all pairs costs the cube of this
_BLOCK_CHARACTERS = 8_000_000
_COUNTED_CHARACTERS = 200_000  # of one text, so that a block of whole books is still a cohort


@dataclass
class _Group:
    positions: defaultdict[bytes, list[int]] = field(default_factory=lambda: defaultdict(list))
    text_sizes: dict[bytes, int] = field(default_factory=dict)


def _digest(text: str) -> bytes:
    return hashlib.blake2b(f"{len(text)} {text[:200]} {text[-200:]}".encode(), digest_size=8).digest()


def _language(problem: VerificationProblem) -> str | None:
    """None if the two sides are plainly in different languages."""
    sides = (problem.known, (problem.unknown,))
    packs = {choose_pack(side, problem.language) for side in sides}
    if len(packs) == 1:
        return packs.pop().code
    if not any(pack.is_generic for pack in packs) and min(sum(map(len, side)) for side in sides) > TELLING_CHARACTERS:
        return None
    return choose_pack(problem.texts, problem.language).code


def divide(problems: VerificationProblems) -> list[tuple[LanguagePack, list[int]]]:
    """Each block's pack and the positions of its problems, less those that mix languages. No text is kept."""
    groups: defaultdict[str, _Group] = defaultdict(_Group)
    for position, problem in enumerate(problems):
        if (language := _language(problem)) is None:
            continue
        group = groups[language]
        digests = [_digest(text) for text in problem.texts]
        group.text_sizes.update(
            zip(digests, (min(len(text), _COUNTED_CHARACTERS) for text in problem.texts), strict=True)
        )
        group.positions[digests[-1] + b"".join(sorted(digests[:-1]))].append(position)
    blocks = []
    for code, group in sorted(groups.items()):
        load = max(len(group.text_sizes) / _BLOCK_TEXTS, sum(group.text_sizes.values()) / _BLOCK_CHARACTERS)
        keys = sorted(group.positions)
        count = min(math.ceil(load), len(keys))
        for block in range(count):
            blocks.append((PACKS[code], [position for key in keys[block::count] for position in group.positions[key]]))
    return blocks
