"""Large verification inputs whose texts are all distinct: seeded recombinations of real sentences."""

import json
import random
import re
from concurrent.futures import ProcessPoolExecutor

from benchmarks.data import library


def in_another_process(function, *arguments):
    """A command that we time inherits this process's peak memory, so inputs are made elsewhere."""
    with ProcessPoolExecutor(1) as pool:
        return pool.submit(function, *arguments).result()


class Writers:
    def __init__(self, *corpora):
        self._random = random.Random(0)
        self._sentences = {}
        for corpus in corpora:
            for writing in library().whole(corpus).writings:
                self._sentences.setdefault(writing.writer, []).extend(re.findall(r"[^.!?]+[.!?]+\s*", writing.text))

    def _text(self, author, characters):
        return "".join(self._random.choices(self._sentences[author], k=characters // 30))[:characters]

    def problem(self, same, known, characters):
        """The known texts, and last the unknown one."""
        author, other = self._random.sample(sorted(self._sentences), 2)
        return [self._text(name, characters) for name in (*[author] * known, author if same else other)]

    def write_folders(self, folder, problems, known, characters):
        for number in range(problems):
            (folder / f"EN{number}").mkdir(parents=True)
            names = [*(f"known{n}.txt" for n in range(known)), "unknown.txt"]
            for name, text in zip(names, self.problem(number % 2, known, characters), strict=True):
                (folder / f"EN{number}" / name).write_text(text, "utf-8")
        (folder / "truth.txt").write_text("".join(f"EN{n} {'NY'[n % 2]}\n" for n in range(problems)))
        return folder

    def write_pairs(self, folder, pairs, characters):
        folder.mkdir()
        with (folder / "pairs.jsonl").open("w") as file:
            for number in range(pairs):
                print(json.dumps({"id": str(number), "pair": self.problem(number % 2, 1, characters)}), file=file)
        return folder
