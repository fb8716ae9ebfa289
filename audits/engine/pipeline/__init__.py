"""From files to findings: discovery, examining, assembly and the cache."""
