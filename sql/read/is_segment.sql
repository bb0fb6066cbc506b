(segment is not distinct from {{ segment | literal }})
