"""The commands that work on files, `export_dataset`, and the benchmarks."""
