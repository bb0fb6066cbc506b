-- Pass {{ k }}. Count the candidates, and keep the frequent ones. A basket holds a candidate if it holds x and y.
select c.x, c.y, {{ counts(scope, "x.weight", bits_set("x.word_# & y.word_#")) }}
{{ shared_blocks(candidates, covers, batch) }}
group by c.x, c.y{{ carried(scope) }}
having {{ is_frequent(scope) }}
