#!/bin/bash
# Runs the warehouse queries on Spark, in ANSI mode, with two executors on loopback. It needs
# spark-submit on PATH, which conda-forge has in pyspark.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"
# shellcheck source=tests/warehouse/lib.sh
. "$TOP/tests/warehouse/lib.sh"

# One session serves all the requests, since a cluster takes long to start.
spark_request() {
    local IFS=$'\t' reply
    echo "$*" >&8
    read -r -t 300 reply <&9 || fail "Spark is silent: $(tail -n 40 spark.log | cut -c 1-400)"
    equal "$reply" "done on 2 executors"
}

load_table() { spark_request load "$@"; }

run_query() {
    cat >query.sql
    spark_request query query.sql result.csv
    cat result.csv
}

test_spark() {
    need spark-submit
    mkfifo requests replies
    SPARK_LOCAL_IP=127.0.0.1 SPARK_LOCAL_HOSTNAME=127.0.0.1 spark-submit \
        --master 'local-cluster[2,1,1024]' --conf spark.ui.enabled=false \
        --conf spark.sql.ansi.enabled=true \
        --conf spark.driver.bindAddress=127.0.0.1 --conf spark.driver.host=127.0.0.1 \
        --conf spark.sql.shuffle.partitions=4 --conf spark.sql.session.timeZone=UTC \
        "$TOP/tests/warehouse/spark_session.py" requests replies >spark.log 2>&1 &
    SPARK=$!
    exec 8<>requests 9<>replies
    trap 'kill "$SPARK"; wait' EXIT
    all_same_as_raw spark
    same_times spark
    for seed in ${SEEDS:-1 2 3}; do
        file=$(random_table "$seed")
        load_table attempts "$file" text
        same_on_random_table spark "$file"
    done
    for values in "map('a', 0)), (map('a', 0, 'b', 2)" "array()), (array('锤子')"; do
        run_query >/dev/null <<<"CREATE OR REPLACE TEMP VIEW attempts AS
            SELECT 1 AS level, true AS won, boosters FROM VALUES ($values), (NULL) AS v(boosters)"
        levelscope sql --dialect spark --header level,won,boosters | run_query >counted.csv
        run 0 levelscope levels --format csv counted.csv
        equal "$(cell out 1 attempts)" 2
    done
}

run_tests
