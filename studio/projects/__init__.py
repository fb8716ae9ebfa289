"""Tenants, projects, members, roles and tokens."""
