#!/usr/bin/env python3
"""Active learning with scikit-learn, as a peer for `cargo bench --bench questions`.

Items become character 1- to 5-grams. Each question is the item of which a logistic
regression is least sure. That model and a decision tree both learn from the answers,
and each figure is that of whichever does better on it over all the tasks.

It runs on benches/corpus/sealed, prints a summary and rewrites scikit_learn.tsv: the share
of tasks that are exactly right after each number of questions, not counting the prototype.

Needs `pip install scikit-learn`, and takes no arguments.
"""

import os

# Threads only slow down models this small. NumPy reads the setting on import.
os.environ["OMP_NUM_THREADS"] = "1"

import json
from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.tree import DecisionTreeClassifier

HERE = Path(__file__).resolve().parent
CORPUS = HERE.parent / "corpus" / "sealed"
CURVE = HERE / "scikit_learn.tsv"
BUDGET = 120
CHECKPOINTS = (5, 10, 20, 40, 60, 80, 100, 120)
MODELS = ("logistic", "tree")


def read_lines(path):
    return path.read_text(encoding="utf-8").removesuffix("\n").split("\n")


def vectorize(items):
    """One row an item. Marks at both ends let an n-gram be a prefix or a suffix."""
    vectorizer = TfidfVectorizer(
        analyzer="char",
        ngram_range=(1, 5),
        preprocessor=lambda item: f"\0{item}\n",
        binary=True,
    )
    return vectorizer.fit_transform(items)


def fit(grams, asked, answers):
    """Returns a selection for each of MODELS, and how sure the learner is of each item."""
    if answers.all():
        # A classifier needs both classes. The item least like those so far is the likeliest "no".
        likeness = (grams @ grams[asked].T).toarray().max(axis=1)
        return np.ones((len(MODELS), grams.shape[0]), dtype=bool), likeness

    # An n-gram that is in no answered item gets no weight, so leaving it out only saves time.
    weights = grams[:, np.flatnonzero(grams[asked].getnnz(axis=0))]
    logistic = LogisticRegression(
        C=100, class_weight="balanced", solver="liblinear", random_state=0
    )
    score = logistic.fit(weights[asked], answers).decision_function(weights)

    presence = weights.sign()
    tree = DecisionTreeClassifier(random_state=0).fit(presence[asked], answers)

    selections = np.array([score > 0, tree.predict(presence)])
    selections[:, asked] = answers
    return selections, np.abs(score)


def learn(pool, task):
    """Returns the wrong items and the F1, each indexed by questions asked and by model."""
    # The prototype is a free first answer.
    asked = [pool.index(task["prototype"])]
    truth = np.isin(np.arange(len(pool)), task["positive"])
    grams = vectorize(pool)

    history = []
    for _ in range(BUDGET + 1):
        selections, sureness = fit(grams, asked, truth[asked])
        history.append(selections)
        if len(asked) < len(pool):
            sureness[asked] = np.inf
            asked.append(int(sureness.argmin()))

    selected = np.array(history)
    wrong = (selected != truth).sum(axis=-1)
    f1 = 2 * (selected & truth).sum(axis=-1) / (selected.sum(axis=-1) + truth.sum())
    return wrong, f1


def run_corpus(directory):
    tasks = map(json.loads, read_lines(directory / "tasks.jsonl"))
    return [learn(read_lines(directory / "pools" / f"{t['pool']}.txt"), t) for t in tasks]


def summarize(runs):
    """Returns the better model's exact share, mean wrong items and mean F1, by questions asked."""
    wrong, f1 = map(np.array, zip(*runs))
    return (
        (wrong == 0).mean(axis=0).max(axis=-1),
        wrong.mean(axis=0).min(axis=-1),
        f1.mean(axis=0).max(axis=-1),
    )


def main():
    runs = run_corpus(CORPUS)
    exact, wrong, f1 = summarize(runs)

    print(f"{len(runs)} tasks")
    print("questions   exact   wrong     F1")
    for n in CHECKPOINTS:
        print(f"{n:9} {exact[n]:7.1%} {wrong[n]:7.2f} {f1[n]:6.3f}")

    rows = "".join(f"{n}\t{share:.4f}\n" for n, share in enumerate(exact))
    CURVE.write_text(f"questions\texact\n{rows}", encoding="utf-8")


if __name__ == "__main__":
    main()
