import pytest

from basic.core.storage import Kind
from emu import drives
from emu.loading import open_volume
from emu.media.volume import StoredFile, Volume


@pytest.fixture
def msx(desk):
    return desk("msx", tape=drives.tape("msx"))


@pytest.mark.parametrize("name", ["blank.cas", "blank.wav"])
def test_recordings_are_added_to_the_file(desk, tmp_path, name):
    (path := tmp_path / name).touch()
    desk("msx", tape=drives.tape("msx", path)).enter("1 PRINT 1", 'CSAVE"one"', "1 PRINT 2", 'SAVE"CAS:TWO"')
    assert [file.name for file in open_volume(path).files] == [b"one", b"TWO"]
    assert desk("msx", tape=drives.tape("msx", path)).enter('RUN"CAS:"', "CLOAD", "RUN") == "2 1"


def test_cload_searches_and_verifies(msx):
    msx.enter("1 PRINT 1", 'CSAVE"A"', "1 PRINT 2", 'CSAVE"B",2', "NEW")
    assert msx.enter('CLOAD"B"', "RUN", 'CLOAD?"B"', 'CLOAD?"A"') == "2 [Verify error]"
    assert 'CLOAD"B" Skip :A Found:B Ok' in msx.screen()


def test_a_loader_finds_its_parts_in_turn(msx):
    msx.enter('POKE&HC000,1:BSAVE"CAS:X",&HC000,&HC000:POKE&HC000,2:BSAVE"CAS:X",&HC000,&HC000')
    assert msx.run('FOR I=1 TO 3:BLOAD"CAS:":PRINT PEEK(&HC000):NEXT') == "1 2 1"


def test_without_a_disk_a_plain_name_is_on_the_tape(msx):
    said = msx.run(
        'OPEN"D"FOR OUTPUT AS#1:PRINT#1,7:CLOSE', 'OPEN"CAS:D"FOR INPUT AS#1:INPUT#1,A:PRINT A;EOF(1)'
    )
    assert said == "7 -1"


@pytest.mark.parametrize(
    ("line", "lack"), [('CLOAD"B"', "CSAVEd file of that name"), ('RUN"CAS:"', "ASCII file")]
)
def test_a_vain_search_waits_and_says_why(msx, line, lack):
    msx.enter('CSAVE"A"')
    msx.computer.type(line + "\n")
    assert not msx.computer.run_until_idle(5)
    assert msx.said.strip() == f"(The tape has no {lack}, so the MSX waits until Ctrl+Stop is pressed.)"


def test_recording_without_a_tape_says_so(desk):
    assert desk("msx").enter('CSAVE"A"') == "(No tape is inserted, so nothing was recorded.)"


def test_a_tape_runs_out(msx):
    assert msx.run('CSAVE"A":GOTO 1') == "[Device I/O error in 1]"


def test_the_plus4_loads_saves_and_keeps_data(desk):
    game = StoredFile(b"GAME", bytes.fromhex("0110 0810 0a00 9937 00 0000"), Kind.PROGRAM)
    plus4 = desk("plus4", tape=drives.tape("plus4", Volume((game,))))
    assert plus4.enter("LOAD", "RUN") == "7"
    assert "SEARCHING FOUND GAME LOADING READY." in plus4.screen()
    assert plus4.enter("20 PRINT 8", 'SAVE"MORE"', "NEW", 'LOAD"MO"', "RUN") == "7 8"
    assert plus4.run('OPEN1,1,1,"D":PRINT#1,5:CLOSE1:OPEN1:INPUT#1,A:PRINT A;ST') == "5 64"
    assert plus4.enter('LOAD"NONE"') == "[?FILE NOT FOUND ERROR]"


@pytest.mark.parametrize(("secondary", "printed"), [("", "7"), (",1,1", "")])
def test_a_program_saved_with_a_secondary_address_loads_where_it_was(desk, secondary, printed):
    plus4 = desk("plus4", tape=drives.tape("plus4"))
    plus4.enter("10 PRINT 7", f'SAVE"A"{secondary}', "NEW", "POKE44,32:POKE8192,0:POKE8193,0:POKE8194,0:NEW")
    assert plus4.enter('LOAD"A"', "RUN") == printed
    assert plus4.enter("PRINT PEEK(4098)>0") == ("-1" if secondary else "0")
