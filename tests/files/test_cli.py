import pytest

from gloaming.cli import main


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["chek", "a.world"], "chek: no such file or command"),
        (["check", "absent.world"], "absent.world: cannot read: No such file"),
        (["check", "two\nlines.world"], "two lines.world: cannot read"),
        (["merge", "a", "b", "c"], "a: cannot read"),
        (["gather", "absent.world", "-o", "out"], "absent.world: cannot read"),
    ],
)
def test_a_refusal_is_one_line(words, cause, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert main(words) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line and not list(tmp_path.iterdir())


def test_wrong_arguments_are_one_line(capsys):
    with pytest.raises(SystemExit) as caught:
        main(["merge", "only.world"])
    (line,) = capsys.readouterr().err.splitlines()
    assert caught.value.code == 2 and "OURS, THEIRS" in line
