"""The bundled programs, played at the keyboard by simple players that see only the screen."""

import random
import re
import subprocess
import sys
from itertools import islice

import numpy as np
import pytest
from PIL import Image

from emu import Computer, models
from programs import FOLDER, shelf
from tools.pictures import posed

NAME_TABLE, SPRITE_TABLE = 0x1800, 0x1B00  # MSX video memory
SCREEN = 0x0C00  # Plus/4 memory
BLANK = 32

every_program = pytest.mark.parametrize("name", shelf())


def launch(name, seconds, *, delay=0):
    program = shelf()[name]
    computer = Computer(program.machine)
    computer.load(program.path)
    computer.run(delay)
    computer.type("run\n")
    computer.run(seconds)
    return computer


def hold(computer, keys, seconds):
    for key in keys:
        computer.press(key)
    computer.run(seconds)
    for key in keys:
        computer.release(key)


def wait_for(computer, condition, limit):
    """How many seconds it took to come true."""
    start = computer.seconds
    while not condition():
        assert computer.seconds - start < limit, computer.text()
        computer.run(0.1)
    return computer.seconds - start


def shown(computer, label):
    return int(re.search(rf"{label} +(\d+)", computer.text())[1])


def sprite(computer, plane):
    y, x, _pattern, colour = computer.vpeek(SPRITE_TABLE + 4 * plane, 4)
    return x, y, colour


def towards(offset):
    return ["right"] if offset > 0 else ["left"] if offset < 0 else []


# The shelf


def test_the_shelf_has_programs_for_each_machine():
    assert {program.machine for program in shelf().values()} == set(models.NAMES)
    assert {path.stem for path in [*FOLDER.glob("*.bas"), *FOLDER.glob("*.ten")]} == set(shelf())
    assert all(len(program.description) <= 90 and program.controls for program in shelf().values())


@every_program
def test_the_pose_plays_and_has_a_picture(name):
    program = shelf()[name]
    picture = posed(program)
    assert len(np.unique(picture.codes)) >= 4  # a program that has stopped shows two colours
    with Image.open(program.picture) as saved:
        assert saved.size == picture.image(scale=1).size


@every_program
def test_check_finds_nothing_wrong(name):
    command = [sys.executable, "-m", "emu", "check", shelf()[name].path]
    report = subprocess.run(command, cwd=FOLDER.parent, capture_output=True, text=True, check=True).stdout
    assert "No errors, no warnings." in report
    assert ("Fits EXTREM-256" if shelf()[name].machine == "msx" else "Fits PUR-80") in report


@every_program
def test_launches_differ(name):
    def played(delay):
        computer = launch(name, 8, delay=delay)
        computer.type("4444")
        computer.run(20)
        return computer.frame().tobytes()

    assert len({played(delay) for delay in range(4)}) > 1


# Connect 4

YOU, MSX = 1, 2
COLUMNS, ROWS = 7, 6
FOURS = [
    [(x + step * across, y + step * up) for step in range(4)]
    for x in range(COLUMNS)
    for y in range(ROWS)
    for across, up in ((1, 0), (0, 1), (1, 1), (1, -1))
    if x + 3 * across < COLUMNS and 0 <= y + 3 * up < ROWS
]


def discs(computer):
    """Who holds each cell. A hole is drawn with characters from 128, a disc from 144 or 160."""
    names = computer.vpeek(NAME_TABLE, 768)
    cells = ((x, y) for x in range(COLUMNS) for y in range(ROWS))
    return {(x, y): who for x, y in cells if (who := names[(20 - 3 * y) * 32 + 5 + 3 * x] // 16 - 8)}


def playable(board):
    heights = [sum((x, y) in board for y in range(ROWS)) for x in range(COLUMNS)]
    return [(x, y) for x, y in enumerate(heights) if y < ROWS]


def has_four(board, who):
    return any(all(board.get(cell) == who for cell in four) for four in FOURS)


def winning(board, who):
    return [cell for cell in playable(board) if has_four(board | {cell: who}, who)]


def good_moves(board):
    safe = [cell for cell in playable(board) if not winning(board | {cell: YOU}, MSX)]
    threats = [cell for cell in safe if winning(board | {cell: YOU}, YOU)]
    return winning(board, YOU) or threats or safe or playable(board)


def is_over(computer):
    return "PRESS SPACE" in computer.text()


def wait_for_turn(computer, count):
    """Until the game ends, or the arrow is red again with this many discs on the board."""
    red = 8
    return wait_for(
        computer,
        lambda: is_over(computer) or (len(discs(computer)) == count and sprite(computer, 0)[2] == red),
        limit=20,
    )


def play_connect4(computer, chance):
    """One game by a player who makes threats. Yields what the MSX faced, its move and its delay."""
    while not is_over(computer):
        board = discs(computer)
        cell = chance.choice(good_moves(board))
        board[cell] = YOU
        computer.type(str(cell[0] + 1))
        seconds = wait_for_turn(computer, len(board) + 1)
        for reply in discs(computer).keys() - board.keys():
            yield board, reply, seconds


@pytest.fixture(scope="module")
def connect4_match():
    """Six games in one run: every reply, and each game's last board and screen."""
    computer, chance = launch("connect4", 8), random.Random(4)
    replies, endings = [], []
    for game in range(1, 7):
        replies += play_connect4(computer, chance)
        endings.append((discs(computer), computer.text()))
        computer.type(" ")
        computer.run(2)
        wait_for_turn(computer, game % 2)  # the players take turns to start
    return replies, endings, computer


def test_connect4_wins_when_it_can(connect4_match):
    chances = [(reply, wins) for board, reply, _ in connect4_match[0] if (wins := winning(board, MSX))]
    assert chances
    assert all(reply in wins for reply, wins in chances)


def test_connect4_blocks_when_it_must(connect4_match):
    calm = [(board, reply) for board, reply, _ in connect4_match[0] if not winning(board, MSX)]
    dangers = [(reply, threats) for board, reply in calm if (threats := winning(board, YOU))]
    assert dangers
    assert all(reply in threats for reply, threats in dangers)


def test_connect4_does_not_play_under_your_winning_cell(connect4_match):
    for board, reply, _ in connect4_match[0]:
        safe = [cell for cell in playable(board) if not winning(board | {cell: MSX}, YOU)]
        assert reply in safe or not safe or reply in winning(board, MSX)


def test_connect4_replies_within_ten_seconds(connect4_match):
    assert max(seconds for _, _, seconds in connect4_match[0]) < 10


def test_connect4_names_the_winner_and_keeps_the_tally(connect4_match):
    _, endings, computer = connect4_match
    for board, screen in endings:
        assert ("YOU WIN" if has_four(board, YOU) else "I WIN" if has_four(board, MSX) else "DRAW") in screen
    tally = [int(number) for number in re.findall(r"\d+", computer.text().splitlines()[13])]
    assert tally == [sum(has_four(board, who) for board, _ in endings) for who in (YOU, MSX)]
    assert not discs(computer)


def test_connect4_takes_the_cursor_keys():
    computer = launch("connect4", 8)
    for key in "left", "left", "right", "space":
        hold(computer, [key], 0.1)
        computer.run(0.1)
    wait_for_turn(computer, 2)
    assert discs(computer)[2, 0] == YOU


# Lander

PAD_GREEN = 2


def pad(computer):
    """Where the craft's sprite is when it stands in the middle of the pad, if there is one."""
    rows, columns = np.nonzero(computer.frame() == PAD_GREEN)
    return (round(columns.mean()) - 8, rows.min() - 17) if len(rows) else None


def pilot(computer):
    """Cross above the peaks, then sink. Yields the keys to hold for each quarter of a second."""
    pad_x, pad_y = pad(computer)
    last_x, last_y, _ = sprite(computer, 0)
    yield ["up"]
    while True:
        x, y, _ = sprite(computer, 0)
        drift, fall, last_x, last_y = x - last_x, y - last_y, x, y
        if y >= pad_y:
            return
        error = np.clip((pad_x - x) / 6, -5, 5) - drift
        too_fast = fall > (0 if abs(pad_x - x) > 10 and y > 70 else 3 if pad_y - y > 40 else 1)
        yield towards(int(error / 1.2)) + ["up"] * too_fast


def test_lander_rewards_a_soft_landing_with_new_ground():
    computer = launch("lander", 8)
    first, score = pad(computer), computer.frame()[:10, :104].copy()
    for keys in islice(pilot(computer), 400):
        hold(computer, keys, 0.25)
    computer.run(10)
    assert pad(computer) not in (first, None)
    assert not np.array_equal(computer.frame()[:10, :104], score)


def test_lander_crashes_in_free_fall_and_restarts():
    computer = launch("lander", 8)
    first, score = pad(computer), computer.frame()[:10, :104].copy()
    hold(computer, ["up"], 0.2)
    computer.run(20)
    assert pad(computer) == first
    hold(computer, ["space"], 0.2)
    computer.run(7)
    assert pad(computer) not in (first, None)
    assert np.array_equal(computer.frame()[:10, :104], score)


# Caterpillar

APPLE = 144
STEPS = {"up": -32, "down": 32, "left": -1, "right": 1}


def head(computer):
    x, y, _ = sprite(computer, 0)
    return (y + 1) // 8 * 32 + x // 8


def way_to_an_apple(computer):
    garden, start = computer.vpeek(NAME_TABLE, 768), head(computer)
    queue, seen = [(start, None)], {start}
    for cell, first in queue:
        if garden[cell] == APPLE and first:
            return first
        for key, step in STEPS.items():
            if cell + step not in seen and garden[cell + step] in (BLANK, APPLE):
                seen.add(cell + step)
                queue.append((cell + step, first or key))
    raise AssertionError("no apple is within reach")


def crawl(computer, key):
    start = head(computer)
    computer.type(bytes([{"right": 28, "left": 29, "up": 30, "down": 31}[key]]))
    for _ in range(200):
        computer.run(0.02)
        if head(computer) != start:
            return


def test_caterpillar_grows_dies_and_keeps_the_best_score():
    computer = launch("caterpillar", 5)
    for _ in range(200):
        crawl(computer, way_to_an_apple(computer))
        if shown(computer, "SCORE") >= 50:
            break
    wait_for(computer, lambda: "OUCH" in computer.text(), limit=15)
    score = shown(computer, "SCORE")
    assert score >= 50
    computer.type(" ")
    computer.run(3)
    assert (shown(computer, "SCORE"), shown(computer, "BEST")) == (0, score)


# Lanterns


def test_lanterns_rise_to_music_that_never_stops():
    voices_playing, white = 0xFB3F, 15
    computer = launch("lanterns", 20)
    assert (computer.frame()[66:80] == white).sum() > 200  # the snow
    for _ in range(30):
        before = [sprite(computer, plane)[1] for plane in range(10)]
        computer.run(1.9)
        risen = [y - sprite(computer, plane)[1] for plane, y in enumerate(before)]
        assert 3 < np.median(risen) < 20
        assert computer.peek(voices_playing) != b"\0"


# 2048


def test_2048_joins_tiles_and_scores():
    computer = launch("2048", 4)
    for key in ["left", "down", "right", "down"] * 3:
        hold(computer, [key], 0.1)
        computer.run(4)
    tiles = [int(tile) for tile in re.findall(r"\d+", "\n".join(computer.text().splitlines()[4:]))]
    assert shown(computer, "SCORE") == sum(tile * (tile.bit_length() - 2) for tile in tiles) > 0


# Bricks

BALL, BAT, BRICK_END = 81, 160, 250


def batsman(computer):
    """Yields the keys that keep the bat under the column that the ball will reach next."""
    column = heading = 0
    while True:
        screen = computer.peek(SCREEN, 1000)
        ball, bat = screen.find(BALL, 40) % 40, screen.find(BAT, 23 * 40) % 40
        heading, column = np.sign(ball - column) or heading, ball
        yield towards(int((np.clip(ball + 2 * heading, 2, 37) - bat - 2.5) / 2))


def test_bricks_fall_to_a_player_who_follows_the_ball():
    computer = launch("bricks", 4)
    computer.type(" ")
    for keys in islice(batsman(computer), 1500):
        hold(computer, keys, 0.02)
    wait_for(computer, lambda: shown(computer, "BALLS") < 3, limit=60)
    fallen = 45 - computer.peek(SCREEN, 1000).count(BRICK_END)
    assert shown(computer, "SCORE") == 10 * fallen >= 80


def test_bricks_ends_after_three_balls_and_restarts():
    computer = launch("bricks", 4)
    for left in 2, 1, 0:
        computer.type(" ")
        wait_for(computer, lambda left=left: shown(computer, "BALLS") == left, limit=60)
        computer.run(1)
    assert "GAME OVER" in computer.text()
    hold(computer, ["space"], 0.1)
    computer.run(4)
    assert (shown(computer, "SCORE"), shown(computer, "BALLS")) == (0, 3)


# Slalom

SKIER, GATE = 33, 36


def ski_keys(computer):
    screen = computer.peek(SCREEN, 1000)
    skier, gate = screen.find(SKIER, 40), screen.find(GATE, 9 * 40)
    return towards(gate % 40 + 2 - skier % 40) if skier > 0 and gate > 0 else []


def test_slalom_scores_gates_ends_in_the_trees_and_restarts():
    computer = launch("slalom", 3)
    for _ in range(400):
        hold(computer, ski_keys(computer), 0.04)
    assert shown(computer, "SCORE") >= 30
    assert computer.peek(SCREEN + 40, 7 * 40).count(SKIER) <= 1  # it leaves tracks, and no copies
    wait_for(computer, lambda: "GAME OVER" in computer.text(), limit=120)
    assert shown(computer, "LIVES") == 0
    computer.type(" ")
    computer.run(1)
    assert (shown(computer, "SCORE"), shown(computer, "LIVES")) == (0, 3)


# Whirl


def test_whirl_draws_in_many_colours_to_a_tune_and_starts_again():
    first_voice = 0xFF0E
    computer, pitches = launch("whirl", 1), set()
    for _ in range(54):
        computer.run(0.5)
        pitches.add(computer.peek(first_voice))
    finished = computer.frame()
    assert len(pitches) >= 9
    assert len(np.unique(finished)) >= 8
    computer.run(6)
    assert 0 < np.count_nonzero(computer.frame()) < np.count_nonzero(finished) / 2


# Trench

VIC_II = 0xD000


def test_trench_is_lost_without_steering_and_fire_dives_again():
    computer = launch("trench", 1)
    wait_for(computer, lambda: "GOLD" in computer.text(), 120)
    hold(computer, ["joy2-fire"], 0.2)
    wait_for(computer, lambda: "GOLD" not in computer.text(), 10)


def test_trench_gives_gold_to_one_who_steers_for_it():
    computer = launch("trench", 6)
    while computer.variables.get("gold", 0) < 2:
        assert "GOLD" not in computer.text()
        row = computer.text().splitlines()[8].ljust(40)
        middle = 24 + 4 * (row.index(" ") + row[:39].rindex(" ")) - 8
        x, _, gold_x, gold_y = computer.peek(VIC_II, 4)
        offset = (gold_x - 8 if 90 < gold_y < 140 else middle) - x
        hold(computer, [f"joy2-{side}" for side in towards(offset * (abs(offset) > 6))], 0.1)


# Lure


def test_lure_goes_on_to_the_next_night_when_the_ghosts_are_gone():
    computer = launch("lure", 8)
    here = 7680 + 275
    for neighbour in (-23, -22, -21, -1, 1, 21, 22, 23):
        computer._machine.poke(here + neighbour, 34)  # a ring of gravestones
    while computer.variables["nights"] < 2:
        assert computer.seconds < 40
        computer.type(" ")
        computer.run(1)
    computer.run(5)
    assert computer.variables["ghosts"] == 4


def test_lure_catches_one_who_waits_in_the_open():
    computer = launch("lure", 8)
    computer.type("\x1d")
    for cell in range(7680 + 22, 7680 + 506):
        if computer.peek(cell, 1)[0] == 34:
            computer._machine.poke(cell, BLANK)
    while not computer.variables.get("caught"):
        assert computer.seconds < 40
        computer.type(" ")
        computer.run(1)
    assert computer.variables["here"] == 276
