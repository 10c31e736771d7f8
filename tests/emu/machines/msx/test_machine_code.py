"""Compiled Z80 code must follow whatever BASIC does to the memory that it came from, or that it uses."""

import pytest

from emu import Computer

# LD B,200; loop: LD A,n; DJNZ loop; LD (&HE000),A; RET. The loop is hot from the first call.
CODE = bytes.fromhex("06c83e0110fc3200e0c9")
WORDS = ",".join(f"&H{int.from_bytes(CODE[at : at + 2], 'little'):X}" for at in range(0, len(CODE), 2))
BYTES = ",".join(map(str, CODE))


def printed(*lines):
    computer = Computer("msx")
    computer.type(
        "KEY OFF\r" + "".join(f"{number} {line}\r" for number, line in enumerate(lines)) + "CLS:RUN\r"
    )
    assert computer.run_until_idle(30)
    return computer.text().split()[:-1]


@pytest.mark.parametrize(
    ("install", "change"),
    [
        pytest.param(
            f"FOR I=0 TO 9:READ B:POKE &HD000+I,B:NEXT:DATA {BYTES}",
            "POKE &HD003,N:DEFUSR=&HD000",
            id="poked",
        ),
        pytest.param(
            f"DIM A%(4):FOR I=0 TO 4:READ A%(I):NEXT:DATA {WORDS}",
            "A%(1)=&H3E+256*N:DEFUSR=VARPTR(A%(0))",
            id="in-an-array",
        ),
    ],
)
def test_code_that_basic_changes(install, change):
    assert printed(f"R=0:{install}", f"FOR N=1 TO 4:{change}:R=USR(0):PRINT PEEK(&HE000);:NEXT") == list(
        "1234"
    )


def test_a_hot_loop_reads_and_writes_basics_variables():
    code = "2af8f706c83410fdc9"  # LD HL,(FACLO); LD B,200; loop: INC (HL); DJNZ loop; RET
    poking = f'FOR I=0 TO 8:POKE &HD000+I,VAL("&H"+MID$("{code}",2*I+1,2)):NEXT:DEFUSR=&HD000'
    assert printed(poking, "FOR N=1 TO 3:V%=N:R=USR(VARPTR(V%)):PRINT V%;:NEXT") == ["201", "202", "203"]


def test_code_runs_from_the_ram_behind_the_rom():
    # DI; RAM at &H4000; copy the ten bytes that follow there; call them; put BASIC back.
    code = "f33efcd3a82118d0110040010a00edb0cd00403ef0d3a8c9" + CODE.hex()
    poking = f'FOR I=0 TO 33:POKE &HD000+I,VAL("&H"+MID$("{code}",2*I+1,2)):NEXT:DEFUSR=&HD000'
    (in_rom,) = Computer("msx").peek(0x4000, 1)
    assert in_rom != CODE[0]
    assert printed(poking, "R=USR(0):PRINT PEEK(&HE000);PEEK(&H4000)") == ["1", str(in_rom)]
