"""Findings in the editor, as a file is typed, over the Language Server Protocol."""
