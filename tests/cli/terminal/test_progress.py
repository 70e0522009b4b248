import numba

from spades._cli.terminal.progress import compiling_announced


def test_compiling_is_announced_once_and_only_when_it_happens(capsys):
    double = numba.njit(lambda number: 2 * number)
    with compiling_announced():
        assert (double(1), double(0.5)) == (2, 1)
    assert capsys.readouterr().err.count("Compiling") == 1
    with compiling_announced():
        assert double(2) == 4
    assert capsys.readouterr() == ("", "")
