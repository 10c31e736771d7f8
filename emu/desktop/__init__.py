"""What the headless run and the window share, and the browser lacks: files to start from, and a terminal."""
