"""Serves run.sh: each line on one named pipe loads a table or runs a query, and gets a
reply on another."""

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
    address = "file://" + os.path.abspath(path)
    if path.endswith(".jsonl"):
        rows = spark.read.json(address)
    else:
        rows = spark.read.csv(address, header=True, escape='"', inferSchema=kind == "typed")
    rows.repartition(4).createOrReplaceTempView(f"`{name}`")


def query(source, target):
    with open(source) as text, open(target, "w", newline="") as out:
        result = spark.sql(text.read())
        csv.writer(out, lineterminator="\n").writerows([result.columns, *result.collect()])


def serve(verb, *arguments):
    try:
        {"load": load, "query": query}[verb](*arguments)
    except Exception as error:  # run.sh shows the reply and fails
        return " ".join(str(error).split())[:1000]
    executors = len(spark.sparkContext._jsc.sc().statusTracker().getExecutorInfos()) - 1
    return f"done on {executors} executors"


with open(sys.argv[1]) as requests, open(sys.argv[2], "w") as replies:
    for line in requests:
        print(serve(*line.rstrip("\n").split("\t")), file=replies, flush=True)
spark.stop()
