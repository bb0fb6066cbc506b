analyze {{ tables | join(", ") }}
