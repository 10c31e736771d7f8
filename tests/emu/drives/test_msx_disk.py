import pytest

WRITE = 'OPEN"A"FOR OUTPUT AS#1'
READ = 'OPEN"A"FOR INPUT AS#1'
RECORDS = 'OPEN"A"AS#1 LEN=8'


def test_save_writes_line_numbers_where_running_left_pointers(msx, folder):
    msx.enter("10 GOTO 20", "20 END", "RUN", 'SAVE"Game.bas"', 'SAVE"A:TEXT",A')
    assert (folder / "game.bas").read_bytes().hex() == "ff0b800a0089200e1400001180140081000000"
    assert (folder / "text").read_bytes() == b"10 GOTO 20\r\n20 END\r\n\x1a"


@pytest.mark.parametrize("option", ["", ",A"])
@pytest.mark.parametrize(
    "command", ['LOAD"P"\nRUN', 'LOAD"p",R', 'RUN"P"', 'A$="A:":RUN A$+"P"', "RUN CHR$(80)"]
)
def test_a_saved_program_runs(msx, command, option):
    assert msx.enter("10 PRINT 42", 'SAVE"P"' + option, "NEW", command) == "42"


def test_a_program_goes_on_after_saving_itself_unless_as_text(msx):
    assert msx.run('SAVE"P":PRINT 1:SAVE"Q",A:PRINT 2') == "1"


def test_merge(msx, folder):
    (folder / "more.bas").write_text("20 PRINT 2\n30 PRINT 3\n\n")
    assert msx.enter("10 GOTO 20", "20 END", "RUN", 'MERGE"MORE.BAS"', "RUN") == "2 3"


def test_a_listing_in_unicode(msx, folder):
    (folder / "u.bas").write_text('10 PRINT ASC("é")\n', encoding="utf-8")
    assert msx.enter('RUN"U.BAS"') == "130"


@pytest.mark.parametrize(
    ("line", "error"), [("PRINT 2", "Direct statement in file"), ("20", "Undefined line number")]
)
def test_lines_before_a_bad_one_stay(msx, folder, line, error):
    (folder / "p").write_text(f"10 PRINT 1\n{line}\n30 PRINT 3")
    assert msx.run('LOAD"P"') == f"[{error}]"
    assert msx.enter("RUN") == "1"


@pytest.mark.parametrize(
    ("chain", "said"), [('LOAD"P",R', "0 X"), ('RUN"P",R', "0 X"), ('RUN"P"', "0 [File not OPEN in 10]")]
)
def test_chaining_drops_the_variables_and_may_keep_the_files(msx, folder, chain, said):
    (folder / "a").write_text("X")
    (folder / "p").write_text("10 PRINT N:INPUT#1,A$:PRINT A$")
    assert msx.run(f"N=5:{READ}:{chain}") == said


def test_bsave_and_bload(msx, folder):
    said = msx.run(
        'POKE&HC000,1:POKE&HC001,2:BSAVE"M",&HC000,&HC001,&HC001:POKE&HC001,0',
        'BLOAD"M":BLOAD"M",16:PRINT PEEK(&HC001);PEEK(&HC011)',
        'VPOKE 9000,7:BSAVE"V",9000,9000,S:VPOKE 9000,0:BLOAD"V",S',
        'BLOAD"V",S,1:PRINT VPEEK(9000);VPEEK(9001)',
    )
    assert said == "2 2 7 7"
    assert (folder / "m").read_bytes().hex() == "fe00c001c001c00102"


def test_bload_runs_code_and_comes_back(msx, folder):
    (folder / "code").write_bytes(bytes.fromhex("fe 00c0 05c0 00c0  3e2a 3200d0 c9"))
    assert msx.run('BLOAD"CODE",R,256:PRINT PEEK(&HD000)') == "42"


def test_a_sequential_file_is_written_added_to_and_read(msx, folder):
    said = msx.run(
        f'{WRITE}:PRINT#1,"ONE,";1;-2.5:CLOSE',
        'OPEN"A"FOR APPEND AS#1:PRINT#1,USING"##";3:CLOSE#1',
        f"{READ}:INPUT#1,A$,N,B(N):PRINT A$;N;B(1);EOF(1):LINE INPUT#1,A$:PRINT A$;EOF(1);LOF(1);LOC(1)",
    )
    assert said == "ONE 1 -2.5 0 3-1 19 19"
    assert (folder / "a").read_bytes() == b"ONE, 1 -2.5 \r\n 3\r\n\x1a"


@pytest.mark.parametrize(
    ("contents", "statement", "said"),
    [
        (b' "A, B" ,C\r\n', 'INPUT#1,A$,B$:PRINT A$"/"B$', "A, B/C"),
        (b"1 2,3\r\n4", "INPUT#1,A,B,C,D:PRINT A;B;C;D", "1 2 3 4"),
        (b"X\r\n", "INPUT#1,A:PRINT A", "0"),
        (b'"A",B\r\n', "LINE INPUT#1,A$:PRINT A$", '"A",B'),
        (b"A\n\rB\r\n", "LINE INPUT#1,A$:PRINT LEN(A$)", "4"),
        (b"X" * 300, "CLOSE:CLEAR 400:" + READ + ":INPUT#1,A$,B$:PRINT LEN(A$);LEN(B$)", "255 45"),
        (b"ABC", "PRINT INPUT$(2,#1)INPUT$(1,1)", "ABC"),
        (b"A\x1aB", "A$=INPUT$(2,1)", "[Input past end in 1]"),
        (b"", "INPUT#1,A$", "[Input past end in 1]"),
    ],
)
def test_reading(msx, folder, contents, statement, said):
    (folder / "a").write_bytes(contents)
    assert msx.run(f"{READ}:{statement}") == said


def test_files_stay_open_until_end_but_reach_the_disk_at_the_prompt(msx, folder):
    msx.run(f'{WRITE}:PRINT#1,"X"')
    assert (folder / "a").read_bytes() == b"X\r\n\x1a"
    assert msx.enter('PRINT#1,"Y"', "END", "PRINT#1") == "[File not OPEN]"
    assert (folder / "a").read_bytes() == b"X\r\nY\r\n\x1a"


def test_a_random_access_file(msx, folder):
    said = msx.run(
        f"{RECORDS}:FIELD#1,2ASI$,3 AS L$,3 AS R$",
        'LSET I$=MKI$(258):LSET L$="L":RSET R$="R":PUT#1,2:LSET L$="LONGER":PUT 1:CLOSE',
        f"{RECORDS}:FIELD 1,2 AS N$,6 AS T$:GET#1,2:PRINT CVI(N$);T$;LOC(1);LOF(1):GET#1:PRINT T$",
    )
    assert said == "258 L R 2 24 LON R"
    assert (folder / "a").read_bytes() == bytes(8) + b"\x02\x01L    R\x02\x01LON  R"


def test_numbers_as_strings(msx):
    assert msx.enter("PRINT CVI(MKI$(-2));CVS(MKS$(1/3));CVD(MKD$(1/3))") == "-2 .333333 .33333333333333"


def test_lset_leaves_the_program_alone(msx):
    assert msx.run('A$="ABC":RSET A$="X":PRINT"<"A$">"', "LIST 1").startswith('< X> 1 A$="ABC"')


def test_the_directory(msx, folder):
    for name in "a.bas", "b.bas", "C", "a very long name.text", ".hidden":
        (folder / name).write_text(name)
    assert msx.enter("FILES") == "A .BAS AVERYL~1.TEX B .BAS C"
    assert msx.enter('NAME"*.BAS"AS"*.OLD":COPY"?.OLD"TO"*.NEW":KILL"B.*":FILES"?.*"') == "A .NEW A .OLD C"
    assert (folder / "a.new").read_text() == "a.bas"
    assert msx.enter('LFILES"C":PRINT DSKF(0)') == "712"
    assert msx.paper == "C           \r\n"


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        ('LOAD"NONE"', "File not found"),
        ('KILL"NONE"', "File not found"),
        ('FILES"X*"', "File not found"),
        ('OPEN"NONE"FOR APPEND AS#1', "File not found"),
        ('SAVE"TOOLONGER.BAS"', "Bad file name"),
        ('SAVE"*"', "Bad file name"),
        ('KILL"A:"', "Bad file name"),
        ('SAVE"C:X"', "Bad drive name"),
        ('KILL"CAS:A"', "Bad drive name"),
        ("PRINT DSKF(3)", "Bad drive name"),
        ('SAVE"P":MERGE"P"', "Bad file mode"),
        ('BLOAD"A"', "Bad file mode"),
        (f"{READ}:GET#1", "Bad file mode"),
        (f"{WRITE}:PRINT EOF(1)", "Bad file mode"),
        (f"{RECORDS}:PRINT#1,1", "Bad file mode"),
        (f"{READ}:PRINT#1,1", "Bad file number"),
        (f'MAXFILES=2:{READ}:OPEN"A"AS#2', "File already open"),
        (f'{READ}:KILL"*"', "File still open"),
        ('SAVE"P":NAME"P"AS"A"', "File already exists"),
        (f"{RECORDS}:FIELD#1,9 AS A$", "FIELD overflow"),
        (f"{RECORDS}:FIELD#1,1 AS A", "Type mismatch"),
        (f"{RECORDS}:GET#1,2", "Input past end"),
        (f"{RECORDS}:GET#1,0", "Illegal function call"),
        (f"{RECORDS}:PUT#1,1E6", "Disk full"),
        ('OPEN"A"AS#1 LEN=257', "Illegal function call"),
        (f"{READ} LEN=1", "Syntax error"),
        ('PRINT CVS("AB")', "Illegal function call"),
        ('COPY"A"TO"A"', "Illegal function call"),
        ('LOAD"A",X', "Syntax error"),
        ("KILL", "Missing operand"),
        ("ERROR 70", "Disk offline"),
        ("DSKO$ 0,0", "Sector access is not supported"),
        ("A$=DSKI$(0,0)", "Sector access is not supported"),
        ("CALL SYSTEM", "CALL SYSTEM is not supported"),
    ],
)
def test_errors(msx, folder, statement, message):
    (folder / "a").write_text("X")
    assert msx.run(statement) == f"[{message} in 1]"


def test_a_missing_file_can_be_trapped(msx):
    assert msx.run('ON ERROR GOTO 2:RUN"NONE":PRINT"ON":END', "PRINT ERR;ERL:RESUME NEXT") == "53 1 ON"
