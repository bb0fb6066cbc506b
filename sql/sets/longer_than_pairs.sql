select count(*) from {{ sets }} where len(items) > 2
