"""Playing on a Dask cluster."""
