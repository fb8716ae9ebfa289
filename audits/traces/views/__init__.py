"""The pages of traces and findings."""
