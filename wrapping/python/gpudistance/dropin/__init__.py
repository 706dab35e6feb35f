"""Functions and classes that replace those of other packages by a change of import.

Each module has the name of its model: `surface_distance`, `medpy` and `monai`. Import the one that you need.

>>> from gpudistance.dropin import surface_distance  # was: import surface_distance
>>> from gpudistance.dropin.medpy import hd95  # was: from medpy.metric.binary import hd95
"""
