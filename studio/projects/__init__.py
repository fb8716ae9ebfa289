"""Tenants, projects, people and roles, and who may do what."""
