"""The user's databases, behind the one interface that sources and stores are written against."""
