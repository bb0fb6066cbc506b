{# Generated from migrations/ by: python -m sqlmine.store.migrate #}
CREATE TABLE sqlmine_version (
    version_num VARCHAR(32) NOT NULL
);

-- Running upgrade  -> 0001

CREATE TABLE sqlmine_store_runs (
    run_id INTEGER NOT NULL,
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
    fingerprint TEXT,
    PRIMARY KEY (run_id)
)
 WITHOUT ROWID;

CREATE TABLE sqlmine_store_segments (
    run_id INTEGER NOT NULL,
    segment_id INTEGER NOT NULL,
    segment TEXT,
    basket_count BIGINT NOT NULL,
    min_count BIGINT NOT NULL,
    fraction_bits INTEGER NOT NULL,
    PRIMARY KEY (run_id, segment_id)
)
 WITHOUT ROWID;

CREATE TABLE sqlmine_store_itemsets (
    run_id INTEGER NOT NULL,
    itemset_id INTEGER NOT NULL,
    segment_id INTEGER NOT NULL,
    size INTEGER NOT NULL,
    count BIGINT NOT NULL,
    label TEXT NOT NULL,
    items TEXT,
    first_id INTEGER,
    second_id INTEGER,
    is_closed BOOLEAN NOT NULL,
    is_maximal BOOLEAN NOT NULL,
    is_generator BOOLEAN NOT NULL,
    is_wanted BOOLEAN NOT NULL,
    count_root DOUBLE NOT NULL,
    count_rest_root DOUBLE NOT NULL,
    PRIMARY KEY (run_id, itemset_id)
)
 WITHOUT ROWID;

CREATE TABLE sqlmine_store_rules (
    run_id INTEGER NOT NULL,
    itemset_id INTEGER NOT NULL,
    consequent_id INTEGER NOT NULL,
    antecedent_id INTEGER NOT NULL,
    is_redundant BOOLEAN NOT NULL,
    p_value DOUBLE,
    PRIMARY KEY (run_id, itemset_id, consequent_id)
)
 WITHOUT ROWID;

CREATE TABLE sqlmine_store_border (
    run_id INTEGER NOT NULL,
    border_id INTEGER NOT NULL,
    segment_id INTEGER NOT NULL,
    size INTEGER NOT NULL,
    count BIGINT NOT NULL,
    items TEXT NOT NULL,
    PRIMARY KEY (run_id, border_id)
)
 WITHOUT ROWID;

CREATE TABLE sqlmine_store_terms (
    run_id INTEGER NOT NULL,
    item TEXT NOT NULL,
    column_name TEXT NOT NULL,
    low DOUBLE,
    peak DOUBLE,
    high DOUBLE,
    PRIMARY KEY (run_id, item)
)
 WITHOUT ROWID;

CREATE TABLE sqlmine_store_categories (
    run_id INTEGER NOT NULL,
    item TEXT NOT NULL,
    category TEXT NOT NULL,
    PRIMARY KEY (run_id, item, category)
)
 WITHOUT ROWID;

CREATE TABLE sqlmine_store_recommendations (
    run_id INTEGER NOT NULL,
    segment_id INTEGER NOT NULL,
    basket TEXT NOT NULL,
    rank INTEGER NOT NULL,
    item TEXT NOT NULL,
    rule_id BIGINT NOT NULL,
    confidence DOUBLE NOT NULL,
    lift DOUBLE NOT NULL,
    PRIMARY KEY (run_id, segment_id, basket, rank)
)
 WITHOUT ROWID;

INSERT INTO sqlmine_version (version_num) VALUES ('0001');
