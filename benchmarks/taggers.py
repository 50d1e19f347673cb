"""Tagger accuracy on the treebanks' test files, on our own tokens."""

from benchmarks.data import data_folder
from whowrote.languages import PACKS
from whowrote.training.taggers import TREEBANKS
from whowrote.training.treebanks import read_treebank


def accuracies() -> dict[str, float]:
    found = {}
    for code, names in TREEBANKS.items():
        for name in names:
            treebank = read_treebank(sorted((data_folder() / "treebanks" / name).glob("*test.conllu")), PACKS[code])
            found[name] = float((treebank.tokens.tags == treebank.tags).mean())
    return found


if __name__ == "__main__":
    for name, accuracy in accuracies().items():
        print(f"{name:20} {accuracy:.2%}")
