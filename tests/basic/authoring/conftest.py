import pytest

from emu import Computer
from emu.loading.source import open_source


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Makes a file in the current folder, so that messages name it briefly."""
    monkeypatch.chdir(tmp_path)

    def write(name, text):
        (tmp_path / name).write_bytes(text.encode() if isinstance(text, str) else text)
        return name

    return write


@pytest.fixture
def packed(write):
    def packed(machine, rows, version=2):
        return open_source(write("game.ten", f"ten {version} {machine}\n{rows}\n")).packed

    return packed


@pytest.fixture(scope="session")
def output_of():
    """The words that a file's program prints."""
    computers = {}

    def output_of(path, machine):
        computer = computers.get(machine) or computers.setdefault(machine, Computer(machine))
        computer.load(path)
        computer.type("CLS:RUN\n" if machine == "msx" else "PRINTCHR$(147):RUN\n")
        assert computer.run_until_idle(60)
        words = computer.text().split()
        return words[: words.index("Ok" if machine == "msx" else "READY.")]

    return output_of
