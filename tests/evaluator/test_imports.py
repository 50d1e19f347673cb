import subprocess
import sys


def loaded_by(code):
    script = f"import sys\n{code}\nprint(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    return {module.partition(".")[0] for module in modules.split()}


def test_registering_the_command_loads_nothing_heavy():
    assert not loaded_by("import pan_evaluator.cli") & {"numpy", "chardet", "tira"}


def test_the_evaluator_stands_alone():
    everything = "import pan_evaluator.comparison, pan_evaluator.report, pan_evaluator.files.datasets"
    assert not loaded_by(everything) & {"whowrote", "sklearn", "scipy", "tira"}
