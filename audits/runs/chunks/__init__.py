"""A large run is split into chunks, which any workers audit, and then joined once.

Chunks keep what they saw, not findings. The join gives each fault to the file that holds it, as one process would.
"""
