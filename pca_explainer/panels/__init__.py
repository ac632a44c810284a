"""What a lab can show, as plain data. Sizes are in pixels; a row holds about 940."""

from .kinds import Arrow, Bars, Line, Matrix, Panel, Pixels, Plot, Points, Sentence

__all__ = ["Arrow", "Bars", "Line", "Matrix", "Panel", "Pixels", "Plot", "Points", "Sentence"]
