"""Implementer mode in the studio: review of fixes, fix plans and the library of variants."""
