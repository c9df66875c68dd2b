#!/bin/bash
# Runs the warehouse queries on DuckDB, and on Spark with two executors on loopback. It needs
# duckdb and spark-submit on PATH: conda-forge has them as duckdb-cli and pyspark.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"
# shellcheck source=tests/warehouse/lib.sh
. "$TOP/tests/warehouse/lib.sh"

duckdb_query() { duckdb -bail -csv -nullvalue '' -cmd "SET TimeZone = 'Asia/Tokyo'" warehouse.db; }

duckdb_load() {
    duckdb_query <<<"CREATE OR REPLACE TABLE \"$1\" AS FROM read_csv('$2', header = true,
        delim = ',', quote = '\"', escape = '\"', all_varchar = ('$3' = 'text'))"
}

# One session serves all the requests, since a cluster takes long to start.
spark_request() {
    local IFS=$'\t' reply
    echo "$*" >&8
    read -r -t 300 reply <&9 || fail "Spark is silent: $(tail -n 40 spark.log | cut -c 1-400)"
    equal "$reply" "done on 2 executors"
}

spark_load() { spark_request load "$@"; }

spark_query() {
    cat >query.sql
    spark_request query query.sql result.csv
    cat result.csv
}

run_query() { "${ENGINE}_query"; }
load_table() { "${ENGINE}_load" "$@"; }

test_duckdb() {
    need duckdb
    ENGINE=duckdb
    all_same_as_raw duckdb
}

test_spark() {
    need spark-submit
    ENGINE=spark
    mkfifo requests replies
    SPARK_LOCAL_IP=127.0.0.1 SPARK_LOCAL_HOSTNAME=127.0.0.1 spark-submit \
        --master 'local-cluster[2,1,1024]' --conf spark.ui.enabled=false \
        --conf spark.driver.bindAddress=127.0.0.1 --conf spark.driver.host=127.0.0.1 \
        --conf spark.sql.shuffle.partitions=4 --conf spark.sql.session.timeZone=UTC \
        "$TOP/tests/warehouse/spark_session.py" requests replies >spark.log 2>&1 &
    SPARK=$!
    exec 8<>requests 9<>replies
    trap 'kill "$SPARK"; wait' EXIT
    all_same_as_raw spark
}

run_tests
