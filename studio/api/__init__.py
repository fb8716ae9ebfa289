"""What every route under /api/v1/ shares. studio.api.root puts it together."""
