"""The Plus/4's keys, numbered as PEEK(198) gives them."""

from emu.machines.cbm.layout import Key, Layout, letter, named, symbol

LAYOUT = Layout(
    *(named("delete", 0x14, 0x94), named("return", 0x0D, 0x8D), Key("pound", 0x5C, 0xA9, 0xA8, 0x1C)),
    *(named("help", 0x8C, 0x88), named("f1", 0x85, 0x8A), named("f2", 0x89, 0x87)),
    *(named("f3", 0x86, 0x8B), symbol("@", 0xBA, 0xA4)),
    # Line 1, which joystick 2 shares
    *(symbol("3", "#", 0x96, 0x1C), letter("w"), letter("a"), symbol("4", "$", 0x97, 0x9F)),
    *(letter("z"), letter("s"), letter("e"), Key("shift")),
    # Line 2, which joystick 1 shares
    *(symbol("5", "%", 0x98, 0x9C), letter("r"), letter("d"), symbol("6", "&", 0x99, 0x1E)),
    *(letter("c"), letter("f"), letter("t"), letter("x")),
    # Line 3
    *(symbol("7", "'", 0x9A, 0x1F), letter("y"), letter("g"), symbol("8", "(", 0x9B, 0x9E)),
    *(letter("b"), letter("h"), letter("u"), letter("v")),
    # Line 4
    *(symbol("9", ")", None, 0x12), letter("i"), letter("j"), symbol("0", "^", 0x30, 0x92)),
    *(letter("m"), letter("k"), letter("o"), letter("n")),
    # Line 5
    *(named("down", 0x11), letter("p"), letter("l"), named("up", 0x91)),
    *(symbol(".", ">", None, 0x84), symbol(":", "[", None, 0x1B), symbol("-", 0xDD, 0xDC)),
    symbol(",", "<", None, 0x82),
    # Line 6
    *(named("left", 0x9D), symbol("*", 0xC0, 0xDF), symbol(";", "]", None, 0x1D), named("right", 0x1D)),
    *(named("esc", 0x1B, None, 0x1B), symbol("=", "_", 0xDE, 0x06), symbol("+", 0xDB, 0xA6)),
    symbol("/", "?"),
    # Line 7
    *(symbol("1", "!", 0x81, 0x90), named("home", 0x13, 0x93), Key("ctrl"), symbol("2", '"', 0x95, 0x05)),
    *(named("space", 0x20, 0xA0), Key("commodore"), letter("q"), named("stop", 0x03, 0x83)),
)
