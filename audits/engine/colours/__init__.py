"""CSS colours, their contrast, and design tokens."""
