"""The audit trail, a hash chain for each tenant, and the key that signs it and the artifacts."""
