"""Serves run.sh: each line of standard input loads a table or runs a query."""

import csv
import os
import sys

from pyspark.sql import SparkSession

spark = (
    SparkSession.builder.config("spark.scheduler.minRegisteredResourcesRatio", "1")
    .config("spark.scheduler.maxRegisteredResourcesWaitingTime", "120s")
    .config("spark.cores.max", "2")
    .getOrCreate()
)


def load(name, path, kind):
    spark.read.csv(
        "file://" + os.path.abspath(path), header=True, escape='"', inferSchema=kind == "typed"
    ).repartition(4).createOrReplaceTempView(f"`{name}`")


def query(source, target):
    with open(source) as text, open(target, "w", newline="") as out:
        result = spark.sql(text.read())
        csv.writer(out, lineterminator="\n").writerows([result.columns, *result.collect()])


for line in sys.stdin:
    verb, *arguments = line.rstrip("\n").split("\t")
    {"load": load, "query": query}[verb](*arguments)
    executors = len(spark.sparkContext._jsc.sc().statusTracker().getExecutorInfos()) - 1
    print(f"done on {executors} executors", flush=True)
spark.stop()
