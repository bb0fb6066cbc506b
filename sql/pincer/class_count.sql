select count(*) from {{ classes }} where is_leader
