import pytest

WRITE = 'OPEN2,8,2,"A,S,W"'
READ = 'OPEN2,8,2,"A,S,R"'


def test_save_and_its_messages(plus4, folder):
    plus4.enter("10 END", 'DSAVE"GAME"', 'VERIFY"GAME",8')
    assert (folder / "game.prg").read_bytes().hex() == "011007100a0080000000"
    assert "SAVING 0:GAME READY." in plus4.screen()
    assert "SEARCHING FOR GAME VERIFYING OK READY." in plus4.screen()
    assert plus4.enter("20 END", 'VERIFY"GAME",8') == "[?VERIFY ERROR]"


@pytest.mark.parametrize(
    "command", ['DLOAD"GAME"', 'LOAD"G*",8', 'LOAD"0:GA?E",8,1', 'A$="*":DLOAD(A$),D0,U8', 'DLOAD"GAME.PRG"']
)
def test_a_saved_program_runs(plus4, command):
    assert plus4.enter("10 PRINT 42", 'SAVE"GAME",8', "NEW", command, "RUN") == "42"


def test_a_program_moves_to_where_basic_now_starts(plus4):
    assert plus4.enter("GRAPHIC1:GRAPHIC0", "1 GOTO 2", "2 PRINT 42", 'DSAVE"P"', "GRAPHIC CLR", "NEW") == ""
    assert plus4.enter('DLOAD"P"', "RUN") == "42"


@pytest.mark.parametrize("name", ["GAME", "GAME.BAS"])
def test_a_listing_loads(plus4, folder, name):
    (folder / "Game.bas").write_text('10 print "hi"\n20 print 2\n')
    assert plus4.enter(f'DLOAD"{name}"', "RUN") == "HI 2"


def test_only_an_at_sign_replaces_a_file(plus4):
    said = plus4.enter("1 PRINT 1", 'DSAVE"P"', "1 PRINT 2", 'DSAVE"P":PRINT DS$')
    assert said.startswith("(Nothing was saved: the drive says 63, FILE EXISTS.")
    assert said.endswith(") 63, FILE EXISTS,00,00")
    assert plus4.enter('DSAVE"@P":PRINT DS', "NEW", 'DLOAD"P"', "RUN") == "0 2"


def test_chaining_keeps_the_variables_and_the_files(plus4, folder):
    (folder / "a.seq").write_bytes(b"X\r")
    (folder / "next.bas").write_text("1 input#2,b$:print n;a$;b$")
    assert plus4.run(f'N=5:A$="KEPT":{READ}:DLOAD"NEXT":REM THE FIRST PART IS THE LONGER') == "5 KEPTX"


def test_loading_data_starts_the_program_again(plus4, folder):
    (folder / "data.prg").write_bytes(b"\x00\x30\x07\x08")
    assert plus4.run('N=N+1:IF N=1 THEN LOAD"DATA",8,1', "PRINT N;PEEK(12289);PEEK(157)") == "2 8 2"


def test_a_sequential_file_is_written_added_to_and_read(plus4, folder):
    said = plus4.run(
        f'{WRITE}:PRINT#2,"ONE,";1:PRINT#2:CLOSE2',
        'OPEN2,8,2,"A,A":PRINT#2,"XY";:CLOSE2',
        f"{READ}:INPUT#2,A$,N:PRINT A$;N;ST",
        "GET#2,A$,B$:PRINT B$;ST:GET#2,B$:PRINT B$;ST:GET#2,B$:PRINT ASC(B$);ST",
    )
    assert said == "ONE 1 0 X 0 Y 64 13 66"
    assert (folder / "a.seq").read_bytes() == b"ONE, 1 \r\rXY"


@pytest.mark.parametrize(
    ("contents", "statement", "said"),
    [
        (b"\r\r1\r2\r", "INPUT#2,A,B:PRINT A;B;ST", "1 2 64"),
        (b'"A,B",C\r', "INPUT#2,A$,B$:PRINT A$;B$", "A,BC"),
        (b"1\r", "INPUT#2,A:INPUT#2,A:PRINT A;ST", "1 66"),
        (b"X\r", "INPUT#2,A", "[?FILE DATA ERROR IN 1]"),
        (b"X" * 99, "INPUT#2,A$", "[?STRING TOO LONG ERROR IN 1]"),
        (b"\0", "GET#2,A$:PRINT LEN(A$)", "0"),
    ],
)
def test_reading(plus4, folder, contents, statement, said):
    (folder / "a").write_bytes(contents)
    assert plus4.run(f"{READ}:{statement}") == said


def test_a_file_that_is_left_open_is_not_lost(plus4, folder):
    plus4.run(f'{WRITE}:PRINT#2,"X"')
    assert (folder / "a.seq").read_bytes() == b"X\r"
    plus4.enter('PRINT#2,"Y":CLR')
    assert (folder / "a.seq").read_bytes() == b"X\rY\r"


def test_listing_to_the_printer(plus4):
    assert plus4.enter("10 END", "OPEN4,4:CMD4:LIST", "PRINT#4:CLOSE4:PRINT 1") == "1"
    assert plus4.paper.split() == ["10", "END", "READY."]


def test_the_directory(plus4, folder):
    (folder / "game.prg").write_bytes(bytes(300))
    (folder / "scores.seq").write_bytes(b"1")
    listing = '0 \x12"DISK " 10 2A 2 "GAME" PRG 1 "SCORES" SEQ 664 BLOCKS FREE.'
    assert plus4.enter("DIRECTORY") == listing
    assert plus4.enter('LOAD"$",8', "LIST") == listing
    assert plus4.enter('DIRECTORY"S*"') == listing.replace('2 "GAME" PRG ', "")


def test_copy_rename_and_scratch(plus4, folder):
    (folder / "a.seq").write_bytes(b"1")
    said = plus4.run(
        'COPY"A"TO"B":RENAME"A"TO"C":COLLECT:OPEN15,8,15:PRINT#15,"C:JOINED=B,C"',
        'PRINT#15,"S0:?":INPUT#15,A,B$,C,D:PRINT A;B$;C;ST',
    )
    assert said == "1 FILES SCRATCHED 2 64"
    assert {path.name: path.read_bytes() for path in folder.iterdir()} == {"joined.seq": b"11"}
    plus4.enter('SCRATCH"J*"', "N", 'SCRATCH"J*"', "Y")
    assert "ARE YOU SURE?Y 01, FILES SCRATCHED,01,00" in plus4.screen()


@pytest.mark.parametrize(
    ("statement", "said"),
    [
        ("N=0", "73"),
        ('OPEN15,8,15,"I0"', "0"),
        ('OPEN15,8,15,"UJ"', "73"),
        ('OPEN15,8,15,"X"', "31"),
        ('OPEN15,8,15,"S"', "34"),
        ('OPEN2,8,2,"NONE"', "62"),
        ('OPEN2,8,2,"A,P,R"', "64"),
        (WRITE, "63"),
        ('OPEN2,8,2,"B,S,W":OPEN3,8,3,"B"', "60"),
        ('DSAVE"B*"', "33"),
        ('DSAVE"B",D1', "74"),
        ('RENAME"NONE"TO"B"', "62"),
        ('COPY"A"TO"A"', "63"),
        ("BACKUP D0 TO D1", "31"),
        ('HEADER"NEW",D0,I01', "26"),
        ('DLOAD"NONE"', "[?FILE NOT FOUND ERROR IN 1]"),
        ('DLOAD"A"', "[?FILE NOT FOUND ERROR IN 1]"),
        ('DLOAD"A",U9', "[?DEVICE NOT PRESENT ERROR IN 1]"),
        ('OPEN2,8,2,"#"', "[?direct access to the disk's blocks is not supported IN 1]"),
        ('OPEN2,8,2,"R,L,"+CHR$(9)', "[?relative files are not supported IN 1]"),
        (
            'OPEN1,8,15:PRINT#1,"M-R"',
            "[?the drive's block, memory and record commands are not supported IN 1]",
        ),
    ],
)
def test_the_drives_status(plus4, folder, statement, said):
    (folder / "a.seq").write_bytes(b"1")
    assert plus4.run(f"{statement}:PRINT DS").rpartition(".) ")[2] == said  # after any notice


def test_ds_lasts_until_the_drive_is_used_again(plus4):
    assert (
        plus4.run('OPEN2,8,2,"NONE":PRINT DS;DS$:CLOSE2:PRINT DS$')
        == "62 62, FILE NOT FOUND,00,00 00, OK,00,00"
    )
