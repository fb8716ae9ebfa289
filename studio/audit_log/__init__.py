"""The audit trail (one hash chain per tenant), and the key that signs trails and artifacts."""
