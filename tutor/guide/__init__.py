"""The animated figure that shows a sign where there is no video."""
