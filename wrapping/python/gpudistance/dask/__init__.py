"""Exact distance maps, margins, openings and closings of Dask arrays, which may exceed any one machine's memory.

Each function takes a Dask array of NumPy chunks, and gives a lazy one with the same chunks.

>>> import dask.array as da
>>> import gpudistance.dask
>>> gpudistance.dask.distance(da.from_array([1, 0, 0, 0, 0], chunks=2)).compute()
array([0., 1., 2., 3., 4.], dtype=float32)
"""

try:
    from ._maps import distance, distance_transform_edt, signed_distance
    from ._margins import margin
    from ._morphology import closing, opening
except ModuleNotFoundError as error:
    if (error.name or "").partition(".")[0] != "dask":
        raise
    raise ImportError('gpudistance.dask needs Dask, which is an extra: pip install "gpudistance[dask]"') from error

__all__ = ["closing", "distance", "distance_transform_edt", "margin", "opening", "signed_distance"]
