"""Shows the user's data as (basket, item) rows."""
