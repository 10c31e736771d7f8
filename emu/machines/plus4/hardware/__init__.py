"""The Plus/4's board: the TED, the memory map and the keyboard."""
