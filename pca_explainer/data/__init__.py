"""Tables: the bundled ones and those read from files."""
