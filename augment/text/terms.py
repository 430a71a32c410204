"""What a bag-of-words classifier counts in a text."""

from augment.text import MAX_TEXT_LENGTH, detect_language, words


def leading_words(text: str) -> list[str]:
    # An insertion can take a variant just past the parser's limit.
    return words(text[:MAX_TEXT_LENGTH])


def terms(text: str) -> list[str]:
    """Words, and in Japanese also characters and their pairs, which link words that share a kanji."""
    text = text.lower()
    if detect_language(text) != "ja":
        return leading_words(text)
    return leading_words(text) + [
        f" {text[i : i + width]}" for width in (1, 2) for i in range(len(text) - width + 1)
    ]
