"""Accessibility audits: the engine, its analysis, and the studio's pages for them."""
