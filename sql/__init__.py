"""The SQL templates: one statement a file, in a folder for each stage."""
