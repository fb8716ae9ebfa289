"""Audits of live sites. The browser has no network of its own: each request is made for it, hop by hop."""
