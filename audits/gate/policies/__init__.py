"""Viewing and editing the policy of a project or a tenant."""
