drop table {{ catalog }}.{{ table }}
