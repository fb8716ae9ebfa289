"""What blocks, what warns and what is left out: `validationRules`, read, checked and refined."""
