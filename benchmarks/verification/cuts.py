"""How far a lone ratio moves when the one known text is cut into 4 or 12 files."""

import re

import numpy as np
from scipy.special import logit

from benchmarks.data import library
from benchmarks.verification import pairs
from benchmarks.verification.corpora import print_table
from benchmarks.verification.held_out import scores_under
from whowrote.methods.verifier.storage import shipped_model
from whowrote.problems import VerificationProblem
from whowrote.training.corpora.drawing import Recipe

CUTS = {"between sentences": r"(?<=[.?!])\s+", "between any two words": r"\s+"}


def in_files(problem, pattern, files):
    pieces = re.split(pattern, problem.known[0])
    parts = (pieces[len(pieces) * n // files : len(pieces) * (n + 1) // files] for n in range(files))
    return VerificationProblem(tuple(" ".join(part) for part in parts if part), problem.unknown)


def log_ratios(problems):
    return logit(scores_under(shipped_model(), problems, isolated=True))


if __name__ == "__main__":
    drawn = pairs.drawn(library().set_aside(), Recipe(words=(600, 2000), known=(1,)), 20)
    problems = [problem for _, corpus in drawn for problem in corpus.problems]
    whole, rows = log_ratios(problems), []
    for name, pattern in CUTS.items():
        for files in (4, 12):
            moves = np.expm1(abs(log_ratios([in_files(own, pattern, files) for own in problems]) - whole))
            rows.append((f"{name}, {files} files", np.median(moves), np.mean(moves > 0.1)))
    print_table([f"cut ({len(problems)} pairs)", "median move", "share that move over 10%"], rows, with_mean=False)
