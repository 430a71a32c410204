"""Results in plain words, for the pages and the command line alike."""

from math import isfinite

from augment.data.catalogue import CATALOGUE
from augment.lab.advice import Advice, Trial
from augment.lab.analysis import Gain
from augment.lab.classifiers import classifier_title
from augment.lab.results import Results
from augment.lab.statistics import Interval, Worth
from augment.messages import message

RECORDED_FILES = {"massive_ja": "MASSIVE ja", "chabsa": "chABSA"}


def dataset_title(name: str, language: str = "en") -> str:
    return (
        message(CATALOGUE[name].title_key, language) if name in CATALOGUE else RECORDED_FILES.get(name, name)
    )


def points(difference: float) -> str:
    """A difference between two shares, in percentage points."""
    return f"{100 * difference:+z.1f}".replace("-", "−")


def span(gain: Interval, language: str = "en") -> str:
    if not isfinite(gain.low):
        return message("verdict.no_interval", language)
    return message("verdict.span", language, low=points(max(gain.low, -1)), high=points(min(gain.high, 1)))


def verdict_word(gain: Interval, language: str = "en") -> str:
    return message(f"verdict.{gain.verdict}", language)


def gain_sentence(gain: Gain, language: str = "en") -> str:
    control = message(f"verdict.control_{gain.control.method}", language)
    key = "verdict.gain" if isfinite(gain.gain.low) else "verdict.gain_one_seed"
    return message(
        key, language, points=points(gain.gain.mean), span=span(gain.gain, language), control=control
    )


def worth_phrase(worth: Worth | None, language: str = "en") -> str:
    if worth is None:
        return ""
    return message(
        "verdict.worth_more" if worth.at_least else "verdict.worth_about", language, rows=worth.rows
    )


def protocol_sentence(results: Results, language: str = "en") -> str:
    seeds = len({cell.seed for cell in results.fits})
    sentences = [
        message(
            "verdict.protocol", language, train=results.training_rows, test=len(results.truth), seeds=seeds
        )
    ]
    if results.duplicates:
        sentences.append(message("verdict.duplicates", language, count=results.duplicates))
    return _joined(sentences, language)


def _joined(sentences: list[str], language: str) -> str:
    return ("" if language == "ja" else " ").join(sentences)


def advice_headline(advice: Advice, language: str = "en") -> str:
    return message(f"advice.do_{advice.action}", language, method=advice.best.arm.title(language))


def advice_reasons(advice: Advice, language: str = "en") -> str:
    def expected(key: str, trial: Trial) -> str:
        assert trial.gain is not None
        gain = {"points": points(trial.gain.mean), "span": span(trial.gain, language)}
        return message(key, language, accuracy=trial.accuracy, method=trial.arm.title(language), **gain)

    if advice.action == "skip":
        sentences = [message("advice.nothing_helps", language, accuracy=advice.best.accuracy)]
    else:
        sentences = [expected("advice.expected", advice.best)]
    if advice.action == "embedding":
        fallback = advice.best_augmentation
        sentences.append(
            expected("advice.with_tfidf", fallback)
            if fallback
            else message("advice.no_method_helps", language)
        )
    if advice.rows < advice.all_rows:
        sentences.append(message("advice.sampled", language, rows=advice.rows, all_rows=advice.all_rows))
    if advice.untried:
        names = [
            classifier_title(name, language) if arm.is_control else arm.title(language)
            for name, arm in advice.untried
        ]
        sentences.append(message("advice.untried", language, names=", ".join(names)))
    return _joined(sentences, language)


def duration(seconds: float, language: str = "en") -> str:
    if seconds < 90:
        return message("verdict.seconds", language, count=max(5, round(seconds / 5) * 5))
    if seconds < 90 * 60:
        return message("verdict.minutes", language, count=round(seconds / 60))
    return message("verdict.hours", language, count=round(seconds / 3600))
