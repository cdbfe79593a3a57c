"""Downloading the public data sets, from fixed commits and checked by checksum."""

import hashlib
import os
import urllib.request
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from http.client import HTTPException

from corpus.errors import ParseloomError
from corpus.formats.reading import Options, read_files
from corpus.formats.sources import Source
from corpus.labels import Kind
from corpus.row import Contents

_HOST = "https://raw.githubusercontent.com"
_TIMEOUT_SECONDS = 30
_LARGEST_BYTES = 20 * 2**20


@dataclass(frozen=True)
class DataSet:
    folder: str
    """The repository, commit and folder on GitHub."""
    files: Mapping[str, str]
    """The SHA-256 of each file. Its name gives its split and domain."""
    credit: str


_TOP_FILES = {
    "train.clean.seq": "24ddb781b5988fd3853d60c990dcdbd98c728f6867dddd0e524f13b2b2c94b42",
    "eval.clean.seq": "6c5d0d4013802906fd06df8335ad90ca41a5da74ab7013c29f45a955e2acaebb",
    "test.clean.seq": "26d0a01bdab3ae39b085eaab965921b5c8495a5241f9410411fc4e1edcb12835",
}
_OVERNIGHT_FILES = {
    "basketball_test.tsv": "319e7478e46447c23fc850746ed02c210dd7ce1bfcfeb80e01dff0cee757d421",
    "basketball_train.tsv": "94db05aafaa89b12a3bf9baf24bb5797592e5c8541b8ed9009180fbeb3522ac3",
    "blocks_test.tsv": "8e1f547fcb7e178bf6c48dd72966954550df1ebff9b93eb19c39452ee3336b74",
    "blocks_train.tsv": "0dc199f81a7a0a443301216545a68a653c513a3cd08dc1078def2a01b714075c",
    "calendar_test.tsv": "b554472fbc26e7bc02690bd02c86b9533956fc269be48859bc61d6e479ba7ae6",
    "calendar_train.tsv": "dad937a92f0489fc7b013b27538152254e8ce74846a56d2fb1ef239c49cec318",
    "housing_test.tsv": "de76d243cb90aeaa267862333d14e0c0a750588cdac7622a919586e37344997f",
    "housing_train.tsv": "7f522fc7515a0e8d8d0890601c0a569f6a0a524f1045daabc3b0c69c635d9fcb",
    "publications_test.tsv": "647c17334fc1a2808933b5451cc212dcd09485f9e59f5e06f6e4304d9799f605",
    "publications_train.tsv": "82c6521685960a874a5fad91c47e2cbf2921f8212727bb6b3850a00637fdc8aa",
    "recipes_test.tsv": "850f5af8c45b6852f0bff3f4c5d16239fb412c78fe8bbc3b1c90495f422dde0f",
    "recipes_train.tsv": "cdc3bfbab5f5529b7c80fd084b3467abe6778ee883c6e55e96adcada48e8e024",
    "restaurants_test.tsv": "73ba57d1e63c022bc089e21f9aaf5360de0fd123d8915243b66f85c4a6986591",
    "restaurants_train.tsv": "44296da8447744abc0c4169d4a2f23307c293e4d1f01a7ad300d9388e9f765aa",
    "socialnetwork_test.tsv": "b522486d8a7812d746bb6dce516dc54942b04dce7b944cb708b758fe69fb4439",
    "socialnetwork_train.tsv": "7763868559383d44e61b52f6a6ed1f8cef35cbfd0292e56e4b9eb88e4288b7c9",
}

DATA_SETS: dict[Kind, DataSet] = {
    "top": DataSet(
        "ppasupat/factored-span-parsing/ef18c112b4eec7a7ddfe4199461173f3838e89a1/data/top_dataset",
        _TOP_FILES,
        "TOP is the work of Gupta et al. (2018), under CC BY-SA.",
    ),
    "overnight": DataSet(
        "rhythmcao/semantic-parsing-dual/bd419acf391a9f5fe9eeedbcf7799b350138a6da/data/overnight",
        _OVERNIGHT_FILES,
        "OVERNIGHT is the work of Wang, Berant and Liang (2015), reported to be under CC BY-SA 4.0.",
    ),
}


def fetch_data_set(kind: Kind, announce: Callable[[str], object]) -> Contents:
    """`announce` gets the name of each file before it is downloaded. PARSELOOM_MIRROR replaces GitHub's address."""
    data_set = DATA_SETS[kind]
    base = f"{os.environ.get('PARSELOOM_MIRROR', _HOST).rstrip('/')}/{data_set.folder}"
    sources = []
    for name, checksum in data_set.files.items():
        announce(name)
        sources.append(Source.of_bytes(name, _download(f"{base}/{name}", checksum)))
    contents = read_files(sources, Options(annotator=f"{kind.upper()} data set", kind=kind))
    contents.notes.append(data_set.credit)
    return contents


def _download(url: str, checksum: str) -> bytes:
    try:
        with urllib.request.urlopen(url, timeout=_TIMEOUT_SECONDS) as response:
            content: bytes = response.read(_LARGEST_BYTES)
    except (OSError, HTTPException, ValueError) as error:
        raise ParseloomError(
            f"{url} could not be downloaded ({getattr(error, 'reason', error)}). Nothing was imported. "
            "Check the connection, or get the files another way and import them."
        ) from error
    if hashlib.sha256(content).hexdigest() != checksum:
        raise ParseloomError(f"{url} is not the file that was expected: its checksum differs. Nothing was imported.")
    return content
