"""Compares a document before and after its fixes, and turns them down if more changed than they declare.

Nothing here uses the rules' or the fixers' reading of a file: what those overlook must not be overlooked twice.
"""
