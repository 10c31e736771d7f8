"""What the Commodores share: the KERNAL, its screen editor, the running of machine code, the drive."""
