"""The linear methods on NLTK's `senseval` corpus (hard, interest, line, serve), split 3:1.

python benchmarks/lexical_sample.py [METHOD[:FEATURES]...]
"""

import sys
from statistics import fmean

import hareg


def main(methods):
    wordnet = hareg.open()
    for method, _, features in (name.partition(":") for name in methods):
        report = wordnet.train("senseval", method, features=features or None).report
        words = {row["word"]: row["accuracy"] for row in report["test"]["words"]}
        print(
            f"{method:12} mean {fmean(words.values()):.1%} ",
            *(f"{word} {accuracy:.1%} " for word, accuracy in words.items()),
            f"majority {report['test']['majority']:.1%} ",
            f"({report['method']}, {report['settings']['features']})",
            flush=True,
        )


if __name__ == "__main__":
    main(sys.argv[1:] or ["auto", "naive-bayes", "maxent", "naive-bayes:c+b*", "maxent:b*50"])
