"""Word, Excel, PowerPoint and PDF files: rules and repairs. No browser is needed."""
