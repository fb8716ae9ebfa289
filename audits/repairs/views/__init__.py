"""The pages of reviews, fix plans, the library and design tokens."""
