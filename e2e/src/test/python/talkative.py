"""Logs in every way that Python can, then waits for a line that only DEBUG lets through."""

import logging
import os
import sys
import time
import traceback
from importlib import import_module
from logging.config import dictConfig

import apache_beam as beam
from apache_beam.metrics import Metrics
from apache_beam.options.pipeline_options import PipelineOptions
from talkative_helper import BURST

GATE = sys.argv[1]


def talk(_):
    logging.critical("critical")
    logging.log(35, "between warning and error")
    logging.info("hidden info")
    logging.getLogger("shop.verbose.part").debug("verbose debug")
    print("printed", "in parts")
    print("to standard error", file=sys.stderr)
    os.write(1, f"{import_module('shop_extra').WORD}\n".encode())
    try:
        int("x")
    except ValueError:
        logging.exception("with a trace")
        traceback.print_exc()
    dictConfig(
        {
            "version": 1,
            "disable_existing_loggers": False,
            "handlers": {"own": {"class": "logging.StreamHandler"}},
            "root": {"handlers": ["own"]},
        }
    )
    logging.warning("after logging.config, with correct-horse")
    Metrics.counter("shop", "talks").inc(7)


def burst(_):
    for number in range(BURST):
        logging.getLogger("shop.verbose").info("burst %d", number)


def wait(_):
    while not os.path.exists(GATE):
        logging.getLogger("shop.late").debug("late debug")
        time.sleep(0.1)


class Options(PipelineOptions):
    @classmethod
    def _add_argparse_args(cls, parser):
        parser.add_argument("--database_password")


if __name__ == "__main__":
    with beam.Pipeline(options=Options(sys.argv[2:], save_main_session=True)) as pipeline:
        one = pipeline | beam.Create([1, 2]) | beam.Filter(lambda number: number == 1)
        talked = one | "Talk" >> beam.Map(talk)
        talked | "Burst" >> beam.Map(burst) | "Wait" >> beam.Map(wait)
