"""Arrays in, numbers out. docs/numerics.md gives the reasons behind each step."""
