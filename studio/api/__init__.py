"""What every route under /api/v1/ shares. studio.web.api puts it together."""
