"""Tagger accuracy on the treebanks' test files, on our own tokens, and how well TreeTagger's tags map to ours."""

from benchmarks.data import data_folder
from whowrote.text.languages import PACKS
from whowrote.text.taggers.linear import TAGS
from whowrote.text.taggers.treetagger import TagTable
from whowrote.text.tokens import Tokens
from whowrote.training.treebanks import read_treebank

PENN_TO_TREETAGGER = {"NNP": "NP", "NNPS": "NPS", "PRP": "PP", "PRP$": "PP$"}


def accuracies() -> dict[str, float]:
    found = {}
    for pack in PACKS.values():
        for name in pack.treebanks:
            treebank = read_treebank(sorted((data_folder() / "treebanks" / name).glob("*test.conllu")), pack)
            found[name] = float((treebank.tokens.tags == treebank.tags).mean())
    return found


def as_treetagger(penn: str, lemma: str) -> str:
    if penn.startswith("VB"):
        return {"be": "VB", "have": "VH"}.get(lemma, "VV") + penn[2:]
    return "IN/that" if (penn, lemma) == ("IN", "that") else PENN_TO_TREETAGGER.get(penn, penn)


def treetagger_table_accuracy() -> float:
    """How many of EWT's words would get their class, if TreeTagger gave each the treebank's own Penn tag."""
    lines = (data_folder() / "treebanks/UD_English-EWT/en_ewt-ud-test.conllu").read_text("utf-8").splitlines()
    rows = [row for line in lines if (row := line.split("\t"))[0].isdigit()]
    tokens, table = Tokens([" ".join(row[1] for row in rows)], PACKS["en"]), TagTable(PACKS["en"])
    built_in = tokens.tags[tokens.gaps > 0]  # of the first token in each of the treebank's words
    found = [
        (table.ours(as_treetagger(penn, lemma), word.lower(), guess), TAGS.index(tag))
        for (_, word, lemma, tag, penn, *_), guess in zip(rows, built_in, strict=True)
        if tag not in ("PUNCT", "SYM")
    ]
    return sum(ours == true for ours, true in found) / len(found)


if __name__ == "__main__":
    print(f"TreeTagger's table   {treetagger_table_accuracy():.2%}")
    for name, accuracy in accuracies().items():
        print(f"{name:20} {accuracy:.2%}")
