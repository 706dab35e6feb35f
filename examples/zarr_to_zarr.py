"""Writes each voxel's distance to the nearest zero, from one Zarr array to another, on several worker processes.

Neither array has to fit in memory. For a cluster of many machines, give `Client` its scheduler's address instead.
"""

import argparse

import dask
import dask.array as da
from dask.distributed import Client, LocalCluster
from gpudistance.dask import distance_transform_edt


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", help="a Zarr array")
    parser.add_argument("target", help="the Zarr array to make")
    parser.add_argument("--sampling", type=float, nargs="+", help="the spacing along each axis, in array order")
    parser.add_argument("--workers", type=int, default=4, help="the number of processes")
    parser.add_argument("--memory", default="2GiB", help="each worker's limit")
    parser.add_argument("--piece", default="64MiB", help="the size of a task's piece; at most 1/32 of --memory")
    arguments = parser.parse_args()

    cluster = LocalCluster(
        n_workers=arguments.workers,
        threads_per_worker=1,
        memory_limit=arguments.memory,
        host="127.0.0.1",
        dashboard_address=None,
    )
    # The client comes before the graph, so that Dask can choose the rechunk that goes through the workers' disks.
    with cluster, Client(cluster), dask.config.set({"array.chunk-size": arguments.piece}):
        mask = da.from_zarr(arguments.source)
        depth = distance_transform_edt(mask, arguments.sampling, float64_distances=False)
        depth.to_zarr(arguments.target)


if __name__ == "__main__":
    main()
