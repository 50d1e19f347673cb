"""Whether kNN improves the default verifier when their probabilities are mixed. Neither has met the corpus."""

from benchmarks.data import SEVEN_CORPORA
from benchmarks.papers.knn import held_out, shipped_examples
from benchmarks.papers.with_default import SHARES
from benchmarks.verification.corpora import final_score, pan_corpus, print_table
from benchmarks.verification.held_out import held_out_scores

if __name__ == "__main__":
    examples = shipped_examples()
    verifiers, rows = held_out(examples), []
    for corpus in map(pan_corpus, SEVEN_CORPORA):
        ours, knn = held_out_scores(corpus), verifiers[corpus.name].scores(examples[corpus.name].points, abstain=False)
        rows.append((corpus.name, *(final_score(corpus, (1 - share) * ours + share * knn) for share in SHARES)))
    print_table(["corpus", *map(str, SHARES)], rows)
