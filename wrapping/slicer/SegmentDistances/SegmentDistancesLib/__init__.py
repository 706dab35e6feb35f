"""The extension's logic. It needs no Qt, so it runs in 3D Slicer and on the slicer-core package alike.

Scripts use `editing`, `maps` and `tables`, which need the gpudistance package. `installation` checks for that package.
"""
