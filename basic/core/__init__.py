"""What every BASIC here is made of: the program store, variables, heap, stack, clock and run loop."""
