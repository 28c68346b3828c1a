"""The corpora. Speed is timed on text that no model was trained on."""

import json
import re
from pathlib import Path

from hmm_tagger import read_corpus

PEOPLES_DAILY_TRAIN_LINES = 17_536


def words_of(sentences):
    return [[word for word, _ in sentence] for sentence in sentences]


def clauses_of(paragraphs):
    return [clause for line in paragraphs for clause in re.findall("[^，。；！？]+.?", line)]


def tags_of(sentences):
    return [[tag for _, tag in sentence] for sentence in sentences]


class Data:
    def __init__(self, folder):
        self.folder = Path(folder).resolve()

    def treebank(self, name, split, tagset="upos"):
        (path,) = self.folder.glob(f"UD_{name}/*-{split}.conllu")
        return read_corpus(path, tagset=tagset)

    def ewt(self, split, tagset="upos"):
        return list(self.treebank("English-EWT", split, tagset))

    def peoples_daily(self):
        """The train split and the test split."""
        sentences = list(read_corpus(self.folder / "peoples-daily/199801.txt"))
        return sentences[:PEOPLES_DAILY_TRAIN_LINES], sentences[PEOPLES_DAILY_TRAIN_LINES:]

    def lines(self, path):
        text = (self.folder / path).read_text(encoding="utf-8-sig")
        return [line.strip() for line in text.splitlines() if line.strip()]

    def wikipedia_pages(self):
        """Passages with titles and questions, which were kept out of the model-labelled text."""
        return json.loads((self.folder / "cmrc2018/cmrc2018_dev.json").read_bytes())

    def chinese(self):
        """Paragraphs of three kinds. The mixed ones are Wikipedia's with most Latin letters."""
        wikipedia = [page["context_text"] for page in self.wikipedia_pages()]
        by_latin = sorted(wikipedia, key=lambda x: -len(re.findall("[A-Za-z]", x)) / len(x))
        return {
            "news": self.lines("sighan2005/pku_test.utf8"),
            "Wikipedia": wikipedia,
            "mixed": by_latin[: len(by_latin) // 4],
        }

    def english_paragraphs(self):
        text = (self.folder / "raw/en-novels.txt").read_text(encoding="utf-8")
        return [" ".join(x.split()) for x in re.split(r"\n\s*\n", text) if x.strip()]
