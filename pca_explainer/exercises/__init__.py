"""The exercises' answer checks."""
