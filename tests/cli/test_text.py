import json
import subprocess
import sys

from augment import Augmenter
from augment.cli import main

TEXT = "昨日、友達と駅前の店で寿司を食べました。"


def test_it_prints_what_the_library_gives(capsys):
    assert main(["text", TEXT, "-n", "3", "--seed", "5", "--json"]) == 0
    records = json.loads(capsys.readouterr().out)
    assert [record["text"] for record in records] == [
        c.text for c in Augmenter("eda", seed=5).augment([TEXT], 3)[0]
    ]
    assert set(records[0]["edits"][0]) == {"start", "end", "replacement", "operation"}


def test_the_model_in_use_is_named(capsys):
    assert main(["text", "The sky is [MASK] today.", "--method", "mlm"]) == 0
    output = capsys.readouterr()
    assert len(output.out.splitlines()) == 4
    assert "distilroberta" in output.err


def test_a_problem_is_a_message_and_exit_status_one(capsys):
    assert main(["text", TEXT, "--method", "guided"]) == 1
    assert "--train" in capsys.readouterr().err


def test_eda_loads_no_heavy_library():
    script = "import sys; from augment.cli import main; main(['text', 'A big house.']); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "augment.methods.eda" in loaded
    assert not {"torch", "transformers", "sklearn", "pandas", "streamlit"} & set(loaded)
