"""The Z80 of the `z80-python` library, made fast enough for a browser.

The library runs an instruction at a time, at about twice a real one's speed. So code that is reached often is
compiled, by `z80_compiler`, into blocks that leave every register and cycle count as the library would.

Left out: the non-maskable interrupt, and when in an instruction each access to memory comes.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence

from z80_python import Z80CPU

from emu.chips.z80_compiler import MOST_CYCLES, Block, compile_block

MEMORY_SIZE = 0x10000
HOT = 40  # visits to an address before it is compiled
MOST_PATCHED = 2  # bytes of a block that have changed, for it to count as patching itself and not as new code

Read = Callable[[int], int]
Write = Callable[[int, int], None]


class Z80(Z80CPU):
    """It uses `ram` itself, and calls `read` or `write` only for addresses that the machine has marked."""

    def __init__(self, ram: bytearray, read: Read, write: Write, read_port: Read, write_port: Write) -> None:
        self.ram = ram
        self.indirect_reads = indirect = bytearray(MEMORY_SIZE)
        self.indirect_writes = bytearray(MEMORY_SIZE)
        self.cycles = 0  # with a wait for each opcode fetch
        self.limit = 0  # `run` starts no instruction from this cycle on. A device may set it to 0.
        self._write = write
        self._blocks: dict[int, Block] = {}
        self._visits: Counter[int] = Counter()
        self.compiled = bytearray(MEMORY_SIZE)  # marks the bytes that blocks were made from
        self.patched = bytearray(MEMORY_SIZE)  # and those that are left to the library, because they change
        super().__init__(
            lambda address: read(address) if indirect[address] else ram[address],
            self._store,
            read_port=read_port,
            write_port=write_port,
        )

    # Registers

    def pairs(self) -> tuple[int, int, int, int, int]:
        """A, F, BC, DE and HL."""
        return self.a, self._f, self._bc(), self._de(), self._hl()

    def set_pairs(self, a: int, f: int, bc: int, de: int, hl: int) -> None:
        self.a, self._f = a & 0xFF, f & 0xFF
        self.b, self.c, self.d, self.e = bc >> 8 & 0xFF, bc & 0xFF, de >> 8 & 0xFF, de & 0xFF
        self.h, self.l = hl >> 8 & 0xFF, hl & 0xFF

    def push(self, value: int) -> None:
        self._push_word(value)

    def pop(self) -> int:
        return self._pop_word()

    def call(self, address: int, returning_to: int) -> None:
        self._push_word(returning_to)
        self.pc = address

    def enable_interrupts(self, enabled: bool) -> None:
        self.iff1 = self.iff2 = enabled

    @property
    def just_enabled(self) -> bool:
        """The last instruction was EI, so the next comes before any interrupt."""
        return bool(self._ei_delay)

    # Running

    def advance(self, interrupt: bool = False) -> None:
        """Have the library run one instruction, or take the interrupt."""
        refresh = self.r
        self._pending_maskable_interrupt = 0xFF if interrupt else None
        cycles = self.step()
        self._pending_maskable_interrupt = None
        self.cycles += cycles + min(self.r - refresh & 0x7F, 2)

    def run(self, limit: int, stops: Sequence[bool]) -> None:
        """Until that cycle, a HALT, a change to the interrupt flag, or a 16 KB page that `stops` marks.

        It must not be halted already.
        """
        self.limit, enabled = limit, self.iff1
        blocks, indirect, is_there = self._blocks, self.indirect_reads, self.ram.startswith
        while self.cycles < self.limit and not stops[(pc := self.pc) >> 14]:
            if self.cycles + MOST_CYCLES < self.limit and not self._ei_delay:
                if pc not in blocks:
                    self._visit(pc)
                else:
                    code, end, function = blocks[pc]
                    if indirect.find(1, pc, end) >= 0:
                        self.read_byte(indirect.find(1, pc, end))  # the machine may then take its marks off
                    elif not is_there(code, pc):
                        self._forget_changed(pc, code)
                    elif function:
                        function()
                        continue
            self.advance()
            if self.halted or self.iff1 != enabled:
                return

    def _visit(self, address: int) -> None:
        self._visits[address] += 1
        if self._visits[address] >= HOT and not self.indirect_reads[address]:
            del self._visits[address]
            self._blocks[address] = block = compile_block(self, address)
            self.compiled[address : block.end] = b"\1" * (block.end - address)

    def _forget_changed(self, start: int, code: bytes) -> None:
        changed = [address for address, byte in enumerate(code, start) if self.ram[address] != byte]
        del self._blocks[start]
        for address in changed if len(changed) <= MOST_PATCHED else ():
            for other in [at for at, block in self._blocks.items() if at <= address < block.end]:
                del self._blocks[other]
            self.patched[address], self.compiled[address] = True, False

    def _store(self, address: int, value: int) -> None:
        if self.compiled[address]:
            self.limit = 0  # the block that is running may be out of date
        if self.indirect_writes[address]:
            self._write(address, value)
        else:
            self.ram[address] = value

    def copy_ahead(self) -> None:
        """Do at once the turns of an LDIR that time allows, all but the last, if its memory is plain."""
        source, target, turn = self._hl(), self._de(), 23
        count = min(self._bc() - 1, (self.limit - self.cycles - MOST_CYCLES) // turn)
        if count <= 0 or max(source, target) + count >= MEMORY_SIZE:
            return
        end = target + count
        if self.indirect_reads.find(1, source, source + count) >= 0:
            return
        if self.indirect_writes.find(1, target, end) >= 0 or self.compiled.find(1, target, end) >= 0:
            return
        # A target just above the source repeats what lies between them, which is how memory is filled.
        period = target - source if source < target < source + count else count
        self.ram[target:end] = (self.ram[source : source + period] * (count // period + 1))[:count]
        self.set_pairs(self.a, self._f, self._bc() - count, end, source + count)
        self.cycles += turn * count
        self.r = self.r & 0x80 | self.r + 2 * count & 0x7F
