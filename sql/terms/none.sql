select ''::varchar as item, ''::varchar as column_name, 0::double as low, 0::double as peak, 0::double as high limit 0
