"""The rules, by subject. Each `check` takes the document and the report. Their wording is in rules/pdf.toml."""
