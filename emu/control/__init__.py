"""A running machine with speed, rewind, recording and the debugger. It prints nothing and opens no file.

`Session` is a run in emulated time, and is all that a headless run needs. `Controller` adds real time and
the host's keys, for the window and the browser.
"""
