import pytest

from augment.cli import main


@pytest.mark.parametrize(
    ("options", "cause"), [(["--port", "70000"], "70000"), (["--host", ""], "the one address")]
)
def test_an_unusable_address_is_refused_before_a_server_starts(options, cause, capsys):
    assert main(["app", *options]) == 1
    assert cause in capsys.readouterr().err
