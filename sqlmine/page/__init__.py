"""The report: one HTML file, with its data, script and styles inside."""
