"""Tagger accuracy on the treebanks' test files, on our own tokens."""

from benchmarks.data import data_folder
from whowrote.text.languages import PACKS
from whowrote.training.treebanks import read_treebank


def accuracies() -> dict[str, float]:
    found = {}
    for pack in PACKS.values():
        for name in pack.treebanks:
            treebank = read_treebank(sorted((data_folder() / "treebanks" / name).glob("*test.conllu")), pack)
            found[name] = float((treebank.tokens.tags == treebank.tags).mean())
    return found


if __name__ == "__main__":
    for name, accuracy in accuracies().items():
        print(f"{name:20} {accuracy:.2%}")
