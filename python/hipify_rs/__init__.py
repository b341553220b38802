"""Ports CUDA source trees to HIP."""
