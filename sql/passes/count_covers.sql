-- The count step: a candidate's count is the number of baskets in its cover.
select id, {{ counts(scope, "weight", bits_set("word_#")) }}
from {{ covers }}{{ " where id >= " ~ first_id if batch }}
group by id
having {{ "marked" if scope.wanted else "count" }} >= {{ scope.min_count }}
