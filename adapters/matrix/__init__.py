"""The Matrix adapter, on matrix-nio."""

from adapters.matrix.network import MatrixNetwork

__all__ = ["MatrixNetwork"]
