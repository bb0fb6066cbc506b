{# A writer takes its whole lock at once, so that all its waiting comes before any work. In a WAL file, readers go on. #}
begin{{ " exclusive" if write }}
