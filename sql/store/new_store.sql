{# Generated from migrations/ by: python -m sqlmine.store.migrate #}
CREATE TABLE sqlmine_version (
    version_num VARCHAR(32) NOT NULL
);

-- Running upgrade  -> 0001

CREATE TABLE sqlmine_store_runs (
    run_id INTEGER NOT NULL USING COMPRESSION rle,
    job TEXT NOT NULL,
    status TEXT NOT NULL,
    started_at DATETIME NOT NULL,
    finished_at DATETIME NOT NULL,
    checked_at DATETIME,
    basket_count BIGINT,
    min_count BIGINT,
    itemset_count BIGINT,
    rule_count BIGINT,
    options TEXT NOT NULL,
    error TEXT,
    version TEXT NOT NULL,
    item_count BIGINT,
    segment_count BIGINT,
    skipped_rows BIGINT,
    fingerprint TEXT
);

CREATE TABLE sqlmine_store_segments (
    run_id INTEGER NOT NULL USING COMPRESSION rle,
    segment_id INTEGER NOT NULL USING COMPRESSION rle,
    segment TEXT,
    basket_count BIGINT NOT NULL,
    min_count BIGINT NOT NULL,
    fraction_bits INTEGER NOT NULL
);

CREATE TABLE sqlmine_store_itemsets (
    run_id INTEGER NOT NULL USING COMPRESSION rle,
    itemset_id INTEGER NOT NULL USING COMPRESSION bitpacking,
    segment_id INTEGER NOT NULL USING COMPRESSION rle,
    size INTEGER NOT NULL USING COMPRESSION rle,
    count BIGINT NOT NULL,
    label TEXT NOT NULL,
    items TEXT[],
    first_id INTEGER,
    second_id INTEGER,
    is_closed BOOLEAN NOT NULL USING COMPRESSION rle,
    is_maximal BOOLEAN NOT NULL USING COMPRESSION rle,
    is_generator BOOLEAN NOT NULL USING COMPRESSION rle,
    is_wanted BOOLEAN NOT NULL USING COMPRESSION rle
);

CREATE TABLE sqlmine_store_rules (
    run_id INTEGER NOT NULL USING COMPRESSION rle,
    itemset_id INTEGER NOT NULL USING COMPRESSION bitpacking,
    consequent_id INTEGER NOT NULL USING COMPRESSION bitpacking,
    antecedent_id INTEGER NOT NULL USING COMPRESSION bitpacking,
    is_redundant BOOLEAN NOT NULL USING COMPRESSION rle,
    p_value DOUBLE USING COMPRESSION rle
);

CREATE TABLE sqlmine_store_border (
    run_id INTEGER NOT NULL USING COMPRESSION rle,
    border_id INTEGER NOT NULL,
    segment_id INTEGER NOT NULL USING COMPRESSION rle,
    size INTEGER NOT NULL USING COMPRESSION rle,
    count BIGINT NOT NULL,
    items TEXT[] NOT NULL
);

CREATE TABLE sqlmine_store_terms (
    run_id INTEGER NOT NULL USING COMPRESSION rle,
    item TEXT NOT NULL,
    column_name TEXT NOT NULL,
    low DOUBLE,
    peak DOUBLE,
    high DOUBLE
);

CREATE TABLE sqlmine_store_categories (
    run_id INTEGER NOT NULL USING COMPRESSION rle,
    item TEXT NOT NULL,
    category TEXT NOT NULL
);

CREATE TABLE sqlmine_store_recommendations (
    run_id INTEGER NOT NULL USING COMPRESSION rle,
    segment_id INTEGER NOT NULL USING COMPRESSION rle,
    basket TEXT NOT NULL,
    rank INTEGER NOT NULL,
    item TEXT NOT NULL,
    rule_id BIGINT NOT NULL,
    confidence DOUBLE NOT NULL,
    lift DOUBLE NOT NULL
);

INSERT INTO sqlmine_version (version_num) VALUES ('0001');
