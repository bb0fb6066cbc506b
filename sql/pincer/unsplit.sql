select count(*) from {{ sets }} where not is_whole
