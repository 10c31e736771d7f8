"""A submission to the BASIC 10Liner contest: the zip that its rules ask for."""
