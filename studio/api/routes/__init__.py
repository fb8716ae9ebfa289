"""The routes for a project itself: its options, members, tokens and audit trail."""
