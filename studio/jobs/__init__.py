"""Background work. The database is the queue of record; the broker only wakes a worker.

A job may be started more than once, but only the holder of its lease can write, so it finishes once.
"""
