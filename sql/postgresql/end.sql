{{ "commit" if commit else "rollback" }}
