"""`python -m pan_evaluator`, twice into one folder."""

import subprocess
import sys


def test_an_earlier_score_cannot_pass_for_a_failed_runs(tmp_path):
    def evaluate(answers):
        (tmp_path / "answers.txt").write_text(answers)
        options = ["-i", "truth.txt", "-a", "answers.txt", "-o", "out", "--no-intervals"]
        command = [sys.executable, "-m", "pan_evaluator", *options]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    def written():
        return {path.name: path.read_text() for path in (tmp_path / "out").iterdir()}

    (tmp_path / "truth.txt").write_text("EN1 Y\nEN2 N\n")
    assert evaluate("EN1 0.9\nEN2 0.1\n").returncode == 0
    first = written()
    assert 'key: "AUC"' in first["evaluation.prototext"]
    failed = evaluate("EN1 high\n")
    assert failed.returncode == 2
    assert "kept as evaluation.prototext.earlier" in failed.stderr
    assert written() == {f"{name}.earlier": text for name, text in first.items()}
