{# The only segment of a run that is not split. #}
(select 0 as segment_id, null::string as segment, {{ basket_count }}::bigint as basket_count, {{ min_count }}::bigint as min_count)
