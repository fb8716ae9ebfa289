"""One audit in three steps, so that several processes can share it: outline, examine each chunk, join.

A chunk keeps what it saw, not findings. The join gives each fault to the file that holds it, as one process would.
"""
