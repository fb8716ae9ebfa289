"""Adds tags to a PDF. Layout gives blocks with roles and an order, and one writer turns blocks into tags."""
